#pragma once

#include "ui/playback/simulator.h"
#include "ui/results/chart_panel.h"

class QComboBox;
class QProgressBar;

namespace redial::ui {

class PlayBar;
class PlotChart;

/// Runs simulations, and has every chart of the latest.
class SimulationCharts : public ChartPanel
{
    Q_OBJECT

public:
    SimulationCharts();

    void run(const Simulation &simulation);
    void cancel();
    /// Empties the charts.
    void clear();
    bool isRunning() const { return m_simulator.isRunning() || m_sweeper.isRunning(); }
    /// The latest that ran to its end.
    const Simulated &simulated() const { return m_simulated; }

signals:
    void runningChanged();
    void simulationFinished();

private:
    QWidget *makeFooter();
    void showResults(const Simulated &simulated);
    void showSweep();
    void followPage();
    void showProgress();

    Simulator m_simulator;
    Simulator m_sweeper;
    Simulated m_simulated;
    /// Empty until its tab is shown, since it takes far longer.
    std::optional<Simulated> m_swept;

    QList<PlotChart *> m_timed;
    PlotChart *m_completion;
    PlotChart *m_sweep;
    PlayBar *m_bar;
    QComboBox *m_sweepFigure;
    QProgressBar *m_progress;
};

} // namespace redial::ui
