#include "ui/playback/simulation_charts.h"

#include "core/simulation/result_text.h"
#include "ui/playback/play_bar.h"
#include "ui/playback/simulation_plots.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QProgressBar>

namespace redial::ui {
namespace {

constexpr std::array TimedPlots{loadPlot, throughputPlot, queuePlot, rasterPlot};
constexpr int ProgressSteps = 1000;

} // namespace

SimulationCharts::SimulationCharts()
    : ChartPanel(u"simulation"_s), m_completion(new PlotChart(tr("Completion chart"))),
      m_sweep(new PlotChart(tr("Sweep chart"))), m_bar(new PlayBar), m_sweepFigure(makeCombo()),
      m_progress(new QProgressBar)
{
    for (const QString &title : {tr("Load"), tr("Throughput"), tr("Queue"), tr("Attempts")})
        addPage(title, m_timed.emplace_back(new PlotChart(tr("%1 chart").arg(title))));
    addPage(tr("Completion"), m_completion);
    addPage(tr("Sweep"), m_sweep);
    addChartTools();
    addExport(tr("Chart as CSV…"), "csv",
              [this] { return fillerOf(static_cast<PlotChart &>(currentChart()).content().toCsv()); });
    addExport(tr("Figures as CSV…"), "csv",
              [this] { return fillerOf(resultsAsCsv(m_simulated.results, m_simulated.simulation)); });
    layout()->addWidget(makeFooter());

    connect(&m_simulator, &Simulator::finished, this, [this](const Simulated &simulated) {
        showResults(simulated);
        emit simulationFinished();
    });
    connect(&m_sweeper, &Simulator::finished, this, [this](const Simulated &swept) {
        m_swept = swept;
        showSweep();
    });
    for (const Simulator *simulator : {&m_simulator, &m_sweeper})
        connect(simulator, &Simulator::progressed, this, &SimulationCharts::showProgress);
    connect(this, &TabPanel::currentChanged, this, &SimulationCharts::followPage);
    connect(m_sweepFigure, &QComboBox::currentIndexChanged, this, &SimulationCharts::showSweep);
    connect(m_bar, &PlayBar::moved, this, [this] {
        for (PlotChart *chart : std::as_const(m_timed))
            chart->setPresent(m_bar->present());
    });
    followPage();
}

void SimulationCharts::run(const Simulation &simulation)
{
    m_simulator.start(simulation, Traces::Kept);
    m_sweeper.cancel();
}

void SimulationCharts::cancel()
{
    m_simulator.cancel();
    m_sweeper.cancel();
}

void SimulationCharts::clear()
{
    cancel();
    showResults({});
}

QWidget *SimulationCharts::makeFooter()
{
    m_sweepFigure->setAccessibleName(tr("Figure to sweep"));
    m_sweepFigure->addItems({tr("Requests"), tr("Success"), tr("All done")});
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setRange(0, ProgressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(80, 6);
    QSizePolicy keepsRoom = m_progress->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_progress->setSizePolicy(keepsRoom);
    m_progress->hide();
    QHBoxLayout *row = makeRow({m_bar, m_sweepFigure, nullptr, m_progress});
    row->setStretchFactor(m_bar, 100);
    QWidget *footer = wrap(row, {space::Small, 0, space::Large, space::Tight});
    footer->setFixedHeight(std::max(m_sweepFigure->sizeHint().height(), m_bar->sizeHint().height())
                           + space::Tight);
    return footer;
}

void SimulationCharts::showResults(const Simulated &simulated)
{
    m_simulated = simulated;
    m_swept.reset();
    double length = 0;
    for (const SimulationResult &result : simulated.results)
        length = std::max(length, toSeconds(result.trace.binWidth())
                                      * static_cast<double>(result.trace.bins().size()));
    m_bar->setLength(length);
    for (qsizetype place = 0; place < m_timed.size(); ++place) {
        m_timed[place]->setContent(TimedPlots[place](simulated));
        m_timed[place]->setPresent(m_bar->present());
    }
    m_completion->setContent(completionPlot(simulated));
    showSweep();
    followPage();
}

void SimulationCharts::showSweep()
{
    m_sweep->setContent(m_swept ? sweepPlot(*m_swept, static_cast<SweepFigure>(m_sweepFigure->currentIndex()))
                                : Plot());
}

void SimulationCharts::followPage()
{
    const bool isSweep = currentPage() == m_sweep;
    m_bar->setVisible(m_timed.contains(currentPage()));
    m_sweepFigure->setVisible(isSweep);
    if (isSweep && !m_swept && !isRunning() && !m_simulated.results.empty())
        m_sweeper.start(sweepOf(m_simulated.simulation), Traces::Omitted);
}

void SimulationCharts::showProgress()
{
    m_progress->setValue(
        qRound((m_simulator.isRunning() ? m_simulator : m_sweeper).progress() * ProgressSteps));
    if (m_progress->isHidden() != isRunning())
        return;
    m_progress->setVisible(isRunning());
    emit runningChanged();
}

} // namespace redial::ui
