#include "core/simulation/simulation.h"

#include <cmath>
#include <numeric>
#include <thread>

namespace redial {
namespace {

constexpr double MostRunsInAll = 1e6;
constexpr double MostCallsInAll = 1e9;
/// Fewer threads are used where more would hold more calls than this.
constexpr double CallsInMemory = 2e6;

QList<qint64> sizesOf(const Simulation &simulation)
{
    return simulation.sweep.isEmpty() ? QList<qint64>{std::llround(simulation.model.clients)}
                                      : simulation.sweep;
}

/// The two-sided 95% point of Student's t.
double studentT(std::size_t freedom)
{
    constexpr std::array Few{12.706, 4.303, 3.182, 2.776, 2.571};
    const auto degrees = static_cast<double>(freedom);
    return freedom <= Few.size() ? Few[freedom - 1] : 1.96 + 2.372 / degrees + 3.2 / (degrees * degrees);
}

std::optional<Estimate> estimateOf(const std::vector<double> &values)
{
    if (values.empty())
        return std::nullopt;
    const auto count = static_cast<double>(values.size());
    // From the first, so that equal values give exactly that value and no margin.
    double mean = values.front();
    double offset = 0;
    for (const double value : values)
        offset += value - mean;
    mean += offset / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    if (values.size() == 1)
        return Estimate{mean};
    return Estimate{mean, studentT(values.size() - 1) * std::sqrt(squares / (count - 1) / count)};
}

void sumUpRuns(SimulationResult &result, std::span<const RunFigures> runs)
{
    const auto ofCount = [runs](qint64 RunFigures::*figure, qint64 divisor) {
        std::vector<double> values;
        for (const RunFigures &run : runs)
            values.push_back(static_cast<double>(run.*figure) / static_cast<double>(divisor));
        return *estimateOf(values);
    };
    const auto ofTime = [runs](auto figure) {
        std::vector<double> values;
        for (const RunFigures &run : runs) {
            if (const std::optional<Duration> time = run.*figure)
                values.push_back(toSeconds(*time));
        }
        return estimateOf(values);
    };
    result.runs = std::ssize(runs);
    result.cutRuns = std::ranges::count(runs, true, &RunFigures::isCut);
    result.requests = ofCount(&RunFigures::requests, 1);
    result.amplification = ofCount(&RunFigures::requests, result.clients);
    result.successRate = ofCount(&RunFigures::successes, result.clients);
    result.completion = *ofTime(&RunFigures::completion);
    result.median = ofTime(&RunFigures::median);
    result.p99 = ofTime(&RunFigures::p99);
    result.recovery = ofTime(&RunFigures::recovery);
    result.recoveredRuns =
        std::ranges::count_if(runs, [](const RunFigures &run) { return run.recovery.has_value(); });
}

/// With threads of its own, since the caller may be holding the pool's only free one.
void inParallel(std::size_t jobs, int threads, const std::function<void(std::size_t)> &work)
{
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t job = next++; job < jobs; job = next++)
            work(job);
    };
    std::vector<std::jthread> helpers;
    while (std::ssize(helpers) + 1 < threads && helpers.size() + 1 < jobs)
        helpers.emplace_back(drain);
    drain();
}

void alignTraces(std::vector<SimulationResult> &results)
{
    QHash<qint64, Duration> widths;
    for (const SimulationResult &result : results)
        widths[result.clients] = std::max(widths[result.clients], result.trace.binWidth());
    for (SimulationResult &result : results)
        result.trace.widenTo(widths[result.clients]);
}

} // namespace

std::optional<QString> Simulation::whyTooLarge() const
{
    const QList<qint64> sizes = sizesOf(*this);
    const double repeats = model.runs * static_cast<double>(policies.size());
    if (repeats * static_cast<double>(sizes.size()) > MostRunsInAll)
        return u"Runs times policies times sizes is over the limit of %1"_s.arg(
            groupedNumber(std::llround(MostRunsInAll)));
    if (repeats * std::accumulate(sizes.begin(), sizes.end(), 0.0) > MostCallsInAll)
        return u"Clients times runs times policies is over the limit of %1"_s.arg(
            groupedNumber(std::llround(MostCallsInAll)));
    return std::nullopt;
}

std::vector<SimulationResult> simulate(const Simulation &simulation, Traces traces,
                                       SimulationControl &control, int threads)
{
    const QList<qint64> sizes = sizesOf(simulation);
    std::vector<SimulationResult> results;
    for (qsizetype policy = 0; policy < simulation.policies.size(); ++policy) {
        for (const qint64 clients : sizes)
            results.push_back({.policy = policy, .clients = clients});
    }
    const auto runs = static_cast<std::size_t>(simulation.model.runs);
    std::vector<RunFigures> figures(results.size() * runs);
    std::atomic<std::size_t> done = 0;
    const auto play = [&](std::size_t place, std::size_t run) {
        SimulationResult &result = results[place];
        Model model = simulation.model;
        model.clients = static_cast<double>(result.clients);
        const Seed seed = Random(Random(simulation.seed).bits() + run).bits();
        Trace *const trace = run == 0 && traces == Traces::Kept ? &result.trace : nullptr;
        if (!control.isCancelled && (run == 0 || !figures[place * runs].isCut))
            figures[place * runs + run] =
                Crowd(model, simulation.policies[result.policy], seed, trace).run(control.isCancelled);
        control.progress = static_cast<double>(++done) / static_cast<double>(figures.size());
    };

    const double largest = static_cast<double>(std::ranges::max(sizes)) * simulation.model.layers;
    threads = std::min(threads, static_cast<int>(CallsInMemory / largest));
    // First runs go first: one that does not end is not repeated.
    inParallel(results.size(), threads, [&](std::size_t job) { play(job, 0); });
    inParallel(results.size() * (runs - 1), threads,
               [&](std::size_t job) { play(job / (runs - 1), job % (runs - 1) + 1); });
    if (control.isCancelled)
        return {};

    for (std::size_t place = 0; place < results.size(); ++place)
        sumUpRuns(results[place],
                  std::span(figures).subspan(place * runs, figures[place * runs].isCut ? 1 : runs));
    alignTraces(results);
    return results;
}

} // namespace redial
