#pragma once

#include "core/json/json_spot.h"
#include "ui/models/attempt_model.h"

#include <QMenu>
#include <QSplitter>

class QStackedWidget;

namespace redial::ui {

class AttemptInspector;
class FlatTable;
class TextLabel;

/// The table of attempts, beside the selected one. The selection follows the latest until the user picks.
class AttemptBrowser : public QSplitter
{
    Q_OBJECT

public:
    explicit AttemptBrowser(const RunController &controller);

    void pick(qint64 number);
    void openFind();
    /// Whether the table is shown.
    void setListed(bool listed);

signals:
    void selectionChanged(qint64 number);
    void revealWanted(bool revealed);
    void valueMenuOpening(QMenu *menu, const redial::JsonSpot &spot);
    void failed(const QString &message);

private:
    void refresh();
    AttemptInspector &inspector();

    const RunController &m_controller;
    AttemptModel *m_model;
    FlatTable *m_table;
    QStackedWidget *m_details;
    TextLabel *m_note;
    /// Made when there is first something to show, to keep it out of start-up.
    AttemptInspector *m_inspector = nullptr;
    std::optional<qint64> m_picked;
    bool m_selecting = false;
};

} // namespace redial::ui
