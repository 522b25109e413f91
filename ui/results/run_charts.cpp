#include "ui/results/run_charts.h"

#include "core/run/har_report.h"
#include "core/run/masking.h"
#include "core/run/report.h"
#include "ui/charts/timeline_chart.h"
#include "ui/charts/wait_chart.h"
namespace redial::ui {

RunCharts::RunCharts(const RunController &controller)
    : ChartPanel(u"attempts"_s), m_controller(controller), m_source(controller),
      m_timeline(new TimelineChart(m_source)),
      m_waits(new WaitChart(tr("Actual and planned waits"), m_source,
                            tr("Each wait appears here, against its planned band")))
{
    addPage(tr("Timeline"), m_timeline);
    addPage(tr("Waits"), m_waits);
    addChartTools();
    addReports();

    connect(m_timeline, &TimelineChart::picked, this, &RunCharts::picked);
    connect(m_waits, &WaitChart::picked, this, &RunCharts::picked);
    connect(&controller, &RunController::advanced, this, &RunCharts::advance);
    connect(&controller, &RunController::replaced, this, [this] {
        m_ended = 0;
        m_timeline->fit();
        m_waits->fit();
    });
}

void RunCharts::setIdlePolicy(const Policy &policy)
{
    m_source.setIdlePolicy(policy);
    m_timeline->refresh();
}

void RunCharts::setSelected(qint64 number)
{
    m_timeline->setSelected(number);
}

void RunCharts::addReports()
{
    using Writer = bool (*)(QIODevice &, const RunRecord &);
    const auto addReport = [this](const QString &title, const QString &suffix, MaskedBodies bodies,
                                  Writer write) {
        addExport(title, suffix, [this, bodies, write] {
            // A file is passed on, so it is masked even while the window reveals.
            const RunRecord *live = m_controller.record();
            const auto record = std::make_shared<const RunRecord>(live ? *live : RunRecord({}, 0));
            return [record, secrets = m_controller.secrets(), bodies, write](QIODevice &file) {
                return write(file, maskedRecord(*record, secrets, bodies));
            };
        });
    };
    addReport(tr("Attempts as CSV…"), "csv", MaskedBodies::Drop, writeCsvReport);
    addReport(tr("Run as JSON…"), "json", MaskedBodies::Keep, writeJsonReport);
    addReport(tr("Run as HAR…"), "har", MaskedBodies::Keep, writeHarReport);
}

void RunCharts::advance()
{
    // The range jumps when an attempt ends. With several in one frame, gliding would only lag behind.
    const qint64 ended = m_controller.isRunning() ? m_source.lastWait() : -1;
    const qint64 before = std::exchange(m_ended, ended);
    if (ended == before + 1 || (ended < 0 && before > 0))
        currentChart().refreshSmoothly();
    else
        currentChart().refresh();
}

} // namespace redial::ui
