#pragma once

#include "core/history/history.h"

#include <QStackedWidget>

namespace redial::ui {

class ComparisonView;
class StoredRunView;
class TextLabel;

/// Loads the runs that are selected, and shows one, or compares two.
class SelectionView : public QStackedWidget
{
    Q_OBJECT

public:
    explicit SelectionView(History &history);

    /// The earliest first.
    void showRuns(const QList<HistoryId> &ids);
    /// What it says while none is selected.
    void setHint(const QString &hint);

signals:
    void sendAgain(const redial::HistoryEntry &entry);
    void failed(const QString &message);

private:
    void load(const QList<HistoryId> &ids, const QList<StoredRun> &loaded);
    void showNote(const QString &text);
    void showLoaded(const QList<StoredRun> &runs);

    History &m_history;
    QList<HistoryId> m_ids;
    QString m_hint;
    History::Ticket m_loading;
    TextLabel *m_note;
    /// Each is made when it is first needed.
    StoredRunView *m_run = nullptr;
    ComparisonView *m_comparison = nullptr;
};

} // namespace redial::ui
