#include "ui/history/selection_view.h"

#include "ui/history/comparison_view.h"
#include "ui/history/stored_run_view.h"
#include "ui/widgets/controls.h"

namespace redial::ui {

SelectionView::SelectionView(History &history) : m_history(history), m_note(makeEmptyNote({}))
{
    addWidget(m_note);
    useSurface(*this);
}

void SelectionView::showRuns(const QList<HistoryId> &ids)
{
    if (!ids.isEmpty() && ids == m_ids)
        return;
    m_ids = ids;
    m_loading.reset();
    if (ids.isEmpty())
        showNote(m_hint);
    else if (ids.size() > 2)
        showNote(
            tr("%1 are selected. Select two to compare their responses.").arg(counted(ids.size(), u"run")));
    else
        load(ids, {});
}

void SelectionView::setHint(const QString &hint)
{
    m_hint = hint;
    if (m_ids.isEmpty())
        showNote(hint);
}

void SelectionView::load(const QList<HistoryId> &ids, const QList<StoredRun> &loaded)
{
    m_loading = m_history.load(ids[loaded.size()], [this, ids, loaded](const Result<StoredRun> &run) {
        if (!run)
            showNote(run.error().message);
        else if (const QList<StoredRun> runs = loaded + QList{*run}; runs.size() < ids.size())
            load(ids, runs);
        else
            showLoaded(runs);
    });
}

void SelectionView::showNote(const QString &text)
{
    m_note->setText(text);
    setCurrentWidget(m_note);
}

void SelectionView::showLoaded(const QList<StoredRun> &runs)
{
    if (runs.size() == 2) {
        if (!m_comparison)
            addWidget(m_comparison = new ComparisonView);
        m_comparison->compare(runs.first(), runs.last());
        setCurrentWidget(m_comparison);
        return;
    }
    if (!m_run) {
        addWidget(m_run = new StoredRunView);
        // Until a newly selected run has loaded, the button stands beside the one before it.
        connect(m_run, &StoredRunView::sendAgain, this, [this](const HistoryEntry &entry) {
            if (m_ids == QList{entry.id})
                emit sendAgain(entry);
        });
        connect(m_run, &StoredRunView::failed, this, &SelectionView::failed);
    }
    m_run->showRun(runs.first(), m_history.limits());
    setCurrentWidget(m_run);
}

} // namespace redial::ui
