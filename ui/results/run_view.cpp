#include "ui/results/run_view.h"

#include "ui/results/attempt_browser.h"
#include "ui/results/run_charts.h"
#include "ui/results/run_status.h"
#include "ui/widgets/controls.h"

#include <QAction>

namespace redial::ui {

RunView::RunView()
    : QSplitter(Qt::Vertical), m_retryNow(new QAction(tr("&Retry now"), this)),
      m_status(new RunStatus(m_controller, m_retryNow)), m_charts(new RunCharts(m_controller)),
      m_attempts(new AttemptBrowser(m_controller))
{
    QVBoxLayout *top = makeColumn({m_status, m_charts});
    top->setStretchFactor(m_charts, 1);
    setChildrenCollapsible(false);
    addWidget(wrap(top));
    addWidget(m_attempts);
    setSizes({355, 260});
    useSurface(*this);

    const auto updateAction = [this] {
        const RunRecord *record = m_controller.record();
        m_retryNow->setEnabled(m_controller.isRunning() && record && record->attempts().back().wait());
    };
    connect(&m_controller, &RunController::replaced, this, updateAction);
    connect(&m_controller, &RunController::advanced, this, updateAction);
    updateAction();
    connect(&m_controller, &RunController::advanced, this, &RunView::shareRoom);
    connect(&m_controller, &RunController::replaced, this, &RunView::shareRoom);

    connect(m_retryNow, &QAction::triggered, &m_controller, &RunController::retryNow);
    connect(m_status, &RunStatus::remedyChosen, this, &RunView::remedyChosen);
    connect(m_charts, &RunCharts::picked, m_attempts, &AttemptBrowser::pick);
    connect(m_attempts, &AttemptBrowser::selectionChanged, m_charts, &RunCharts::setSelected);
    connect(m_attempts, &AttemptBrowser::revealWanted, &m_controller, &RunController::setRevealed);
    connect(m_charts, &RunCharts::failed, this, &RunView::failed);
    connect(m_attempts, &AttemptBrowser::valueMenuOpening, this, &RunView::valueMenuOpening);
    connect(m_attempts, &AttemptBrowser::failed, this, &RunView::failed);
}

void RunView::shareRoom()
{
    // A run that was not retried has one bar to show, and its answer is what matters. Until the first attempt
    // ends nothing moves, so that sending again and again does not make the panes jump.
    const RunRecord *record = m_controller.record();
    if (record ? !record->attempts().front().decision : m_controller.isRunning())
        return;
    const bool isSingle = record && record->attemptCount() == 1 && !record->attempts().front().wait();
    if (record)
        m_attempts->setListed(!isSingle);
    if (isSingle && m_roomySizes.isEmpty() && isVisible()) {
        m_roomySizes = sizes();
        const int top = std::min(m_roomySizes[0], 210);
        setSizes({top, m_roomySizes[0] + m_roomySizes[1] - top});
    } else if (!isSingle && !m_roomySizes.isEmpty()) {
        setSizes(std::exchange(m_roomySizes, {}));
    }
}

RunView::~RunView()
{
    // The views read the controller, which as a member would go before them.
    while (count() > 0)
        delete widget(0);
}

QMenu *RunView::exportMenu() const
{
    return m_charts->exportMenu();
}

void RunView::setIdlePolicy(const Policy &policy)
{
    m_charts->setIdlePolicy(policy);
}

void RunView::acknowledge(const QString &text)
{
    m_status->acknowledge(text);
}

void RunView::openFind()
{
    m_attempts->openFind();
}

} // namespace redial::ui
