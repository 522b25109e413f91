#pragma once

#include "core/audit/audit.h"
#include "core/importers/import_writer.h"

#include <QWidget>

namespace redial::ui {

/// What an import came to.
struct ImportOutcome {
    ImportSummary summary;
    /// Of a HAR recording.
    std::shared_ptr<const Audit> audit;
};

/// What came in, and everything that did not. A recording's repeated requests are drawn and judged.
class ImportPage : public QWidget
{
    Q_OBJECT

public:
    ImportPage();

    void present(const ImportOutcome &outcome);

signals:
    void fileWanted(const QString &path);
    void requestWanted(const QByteArray &text);

private:
    QWidget *makeHeading(const ImportSummary &summary);
    QWidget *makeDetails(const ImportOutcome &outcome) const;

    QWidget *m_content = nullptr;
};

} // namespace redial::ui
