#pragma once

#include "core/importers/import_source.h"
#include "ui/importing/import_page.h"

#include <QObject>

namespace redial::ui {

class Workbench;

/// Imports into the open folder, or into one that it asks for. One import runs at a time, off the GUI thread.
class Importer : public QObject
{
    Q_OBJECT

public:
    explicit Importer(Workbench &workbench);

    void chooseFile();
    void importFile(const QString &path);
    void importText(const QString &text);

private:
    using Reader = std::function<Result<ImportSource>()>;

    void enqueue(const Reader &read);
    void readNext();
    void write(const ImportSource &source, const QString &folder);
    void finish(const Result<ImportOutcome> &outcome, const QString &folder);

    Workbench &m_workbench;
    QList<Reader> m_waiting;
    bool m_isBusy = false;
};

} // namespace redial::ui
