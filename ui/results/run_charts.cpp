#include "ui/results/run_charts.h"

#include "core/base/files.h"
#include "core/run/masking.h"
#include "core/run/report.h"
#include "ui/charts/timeline_chart.h"
#include "ui/charts/wait_chart.h"
#include "ui/models/background.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QMenu>
#include <QToolButton>

namespace redial::ui {

RunCharts::RunCharts(const RunController &controller)
    : TabPanel(tr("Charts")), m_controller(controller), m_source(controller),
      m_timeline(new TimelineChart(m_source)),
      m_waits(new WaitChart(tr("Actual and planned waits"), m_source,
                            tr("Each wait appears here, against its planned band"))),
      m_exportMenu(new QMenu(tr("&Export"), this))
{
    addPage(tr("Timeline"), m_timeline);
    addPage(tr("Waits"), m_waits);
    addTools();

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

ChartView &RunCharts::currentChart() const
{
    return *static_cast<ChartView *>(currentPage());
}

void RunCharts::addTools()
{
    const auto addZoomTool = [this](const QString &iconName, const QString &name, void (ChartView::*act)()) {
        QToolButton *button = makeIconButton(iconName, name);
        connect(button, &QToolButton::clicked, this, [this, act] { (currentChart().*act)(); });
        addTool(button);
    };
    addZoomTool("zoom-out", tr("Zoom out"), &ChartView::zoomOut);
    addZoomTool("zoom-in", tr("Zoom in"), &ChartView::zoomIn);
    addZoomTool("fit", tr("Fit"), &ChartView::fit);

    const auto report = [this](const std::optional<QString> &problem) {
        if (problem)
            emit failed(capitalized(*problem));
    };
    for (const auto &[suffix, format] :
         {std::pair{u"png"_s, ImageFormat::Png}, {u"svg"_s, ImageFormat::Svg}}) {
        addExport(tr("Chart as %1…").arg(suffix.toUpper()), suffix,
                  [this, report, as = format](const QString &path) {
                      inBackground(
                          this, [path, image = currentChart().toImage(as)] { return writeFile(path, image); },
                          report);
                  });
    }
    using Writer = bool (*)(QIODevice &, const RunRecord &);
    const auto addReport = [&](const QString &title, const QString &suffix, MaskedBodies bodies,
                               Writer write) {
        addExport(title, suffix, [this, report, bodies, write](const QString &path) {
            // A file is passed on, so it is masked even while the window reveals.
            const RunRecord *live = m_controller.record();
            const auto record = std::make_shared<const RunRecord>(live ? *live : RunRecord({}, 0));
            const auto fill = [record, secrets = m_controller.secrets(), bodies, write](QIODevice &file) {
                return write(file, maskedRecord(*record, secrets, bodies));
            };
            inBackground(
                this, [path, fill] { return writeFile(path, fill); }, report);
        });
    };
    addReport(tr("Attempts as CSV…"), "csv", MaskedBodies::Drop, writeCsvReport);
    addReport(tr("Run as JSON…"), "json", MaskedBodies::Keep, writeJsonReport);
    QToolButton *button = makeIconButton("save", tr("Export"));
    button->setMenu(m_exportMenu);
    addTool(button);
}

void RunCharts::addExport(const QString &title, const QString &suffix,
                          const std::function<void(const QString &)> &write)
{
    m_exportMenu->addAction(title, this, [this, suffix, write] {
        chooseFileToSave(this, tr("Export"), u"attempts."_s + suffix, write);
    });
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
