#pragma once

#include "core/history/history_entry.h"

#include <QWidget>

namespace redial::ui {

class RunView;
class TextLabel;

/// A past run: which request it was, and all that its page showed at the time.
class StoredRunView : public QWidget
{
    Q_OBJECT

public:
    StoredRunView();

    void showRun(const StoredRun &run, const HistoryLimits &limits);

signals:
    void sendAgain(const redial::HistoryEntry &entry);
    void failed(const QString &message);

private:
    HistoryEntry m_entry;
    TextLabel *m_title;
    TextLabel *m_origin;
    TextLabel *m_cuts;
    RunView *m_run;
};

} // namespace redial::ui
