#include "ui/playback/simulation_plots.h"

#include "core/compare/figure_text.h"

#include <cmath>

namespace redial::ui {
namespace {

Plot plotOverTime(const Simulated &simulated, const QString &caption, const QString &quantity)
{
    Plot plot{caption, {u"time"_s, Plot::Unit::Seconds}, {quantity}};
    if (const auto trouble = simulated.simulation.model.trouble())
        plot.shaded = {trouble->first, trouble->second};
    plot.shadedLabel =
        simulated.simulation.model.outage > 0 ? Simulator::tr("outage") : Simulator::tr("spike");
    for (const SimulationResult &result : simulated.results)
        plot.series.append({letterOf(result.policy)});
    return plot;
}

Plot ratePlot(const Simulated &simulated, const QString &caption, const QString &quantity,
              qint64 Trace::Bin::*count)
{
    Plot plot = plotOverTime(simulated, caption, quantity);
    if (const std::optional<double> capacity = simulated.simulation.model.requestsPerSecond())
        plot.level = {*capacity, Simulator::tr("capacity")};
    for (const SimulationResult &result : simulated.results) {
        const double width = toSeconds(result.trace.binWidth());
        QPolygonF &points = plot.series[result.policy].points;
        for (const Trace::Bin &bin : result.trace.bins())
            points.append({(static_cast<double>(points.size()) + 0.5) * width,
                           static_cast<double>(bin.*count) / width});
    }
    return plot;
}

} // namespace

Plot loadPlot(const Simulated &simulated)
{
    return ratePlot(simulated, Simulator::tr("Requests a second at the server"), u"requests a second"_s,
                    &Trace::Bin::requests);
}

Plot throughputPlot(const Simulated &simulated)
{
    return ratePlot(simulated, Simulator::tr("Calls that succeed, a second"), u"successes a second"_s,
                    &Trace::Bin::successes);
}

Plot queuePlot(const Simulated &simulated)
{
    Plot plot = plotOverTime(simulated,
                             simulated.simulation.model.kind == ModelKind::Overload
                                 ? Simulator::tr("Requests in the server's queue")
                                 : Simulator::tr("Calls under way"),
                             u"depth"_s);
    for (const SimulationResult &result : simulated.results) {
        QPolygonF &points = plot.series[result.policy].points;
        qint64 depth = 0;
        for (const Trace::Bin &bin : result.trace.bins()) {
            depth += bin.queued;
            points.append({static_cast<double>(points.size() + 1) * toSeconds(result.trace.binWidth()),
                           static_cast<double>(depth)});
        }
    }
    return plot;
}

Plot rasterPlot(const Simulated &simulated)
{
    Plot plot =
        plotOverTime(simulated, Simulator::tr("A row for each of up to 100 clients; a large dot succeeded"),
                     u"place among clients"_s);
    plot.style = Plot::Style::Raster;
    for (const SimulationResult &result : simulated.results) {
        Plot::Series &series = plot.series[result.policy];
        for (std::size_t client = 0; client < result.trace.watched.size(); ++client) {
            for (const Trace::Mark &mark : result.trace.watched[client])
                (mark.succeeded ? series.successes : series.points)
                    .append({toSeconds(mark.start),
                             static_cast<double>(client) / static_cast<double>(result.trace.watched.size())});
        }
    }
    return plot;
}

Plot completionPlot(const Simulated &simulated)
{
    Plot plot{Simulator::tr("Calls that succeeded within this long"),
              {u"duration"_s, Plot::Unit::Seconds},
              {u"percent of calls"_s, Plot::Unit::Percent}};
    for (const SimulationResult &result : simulated.results) {
        QPolygonF points;
        for (const Duration time : result.trace.percentiles)
            points.append({toSeconds(time), static_cast<double>(points.size()) * result.trace.successRate});
        plot.series.append({letterOf(result.policy), points});
    }
    if (std::ranges::all_of(plot.series, [](const Plot::Series &series) { return series.points.isEmpty(); }))
        plot.caption = Simulator::tr("No call succeeded");
    return plot;
}

Simulation sweepOf(Simulation simulation)
{
    constexpr int Steps = 10;
    constexpr double MostRuns = 5;
    const double most = std::min(2 * simulation.model.clients,
                                 (*scenarioOf(simulation.model.kind).parameter(u"clients"))->most);
    for (int step = 1; step <= Steps; ++step) {
        if (const qint64 clients = std::llround(std::ceil(most * step / Steps));
            !simulation.sweep.contains(clients))
            simulation.sweep.append(clients);
    }
    simulation.model.runs = std::min(simulation.model.runs, MostRuns);
    return simulation;
}

Plot sweepPlot(const Simulated &simulated, SweepFigure figure)
{
    Plot plot{Simulator::tr("Requests at the server, by number of clients"), {u"clients"_s}, {u"requests"_s}};
    Estimate SimulationResult::*estimate = &SimulationResult::requests;
    if (figure == SweepFigure::Success) {
        plot = {Simulator::tr("Success, by number of clients"),
                plot.across,
                {u"percent of calls"_s, Plot::Unit::Percent}};
        estimate = &SimulationResult::successRate;
    } else if (figure == SweepFigure::Completion) {
        plot = {Simulator::tr("Time until all are done, by number of clients"),
                plot.across,
                {u"time"_s, Plot::Unit::Seconds}};
        estimate = &SimulationResult::completion;
    }
    for (const SimulationResult &result : simulated.results) {
        if (result.policy == plot.series.size())
            plot.series.append({letterOf(result.policy)});
        plot.series.last().points.append(
            {static_cast<double>(result.clients),
             (result.*estimate).mean * (figure == SweepFigure::Success ? 100 : 1)});
    }
    return plot;
}

} // namespace redial::ui
