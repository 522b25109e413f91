#pragma once

#include "ui/charts/plot_chart.h"
#include "ui/playback/simulator.h"

namespace redial::ui {

// These need traces, and show the first run.
Plot loadPlot(const Simulated &simulated);
Plot throughputPlot(const Simulated &simulated);
Plot queuePlot(const Simulated &simulated);
Plot rasterPlot(const Simulated &simulated);
Plot completionPlot(const Simulated &simulated);

/// The same simulation from few clients to twice as many, with fewer runs.
Simulation sweepOf(Simulation simulation);
enum class SweepFigure { Requests, Success, Completion };
Plot sweepPlot(const Simulated &simulated, SweepFigure figure);

} // namespace redial::ui
