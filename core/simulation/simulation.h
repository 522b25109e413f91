#pragma once

#include "core/simulation/crowd.h"

#include <QThread>

namespace redial {

/// Policies that each meet the same model, with the same arrivals.
struct Simulation {
    Model model;
    QList<Policy> policies;
    Seed seed = 1;
    /// Numbers of clients to try in place of the model's.
    QList<qint64> sweep;

    /// Why it is too large to start, if it is.
    std::optional<QString> whyTooLarge() const;
};

/// A mean over runs.
struct Estimate {
    double mean = 0;
    /// Half the width of its 95% confidence interval. Empty for a single run.
    std::optional<double> margin;
};

/// One policy with one number of clients. Times are seconds.
struct SimulationResult {
    qsizetype policy = 0;
    qint64 clients = 0;
    /// Only one if that was cut at the horizon.
    qint64 runs = 0;
    qint64 cutRuns = 0;

    Estimate requests;
    /// Requests for each client.
    Estimate amplification;
    Estimate successRate;
    Estimate completion;
    /// Over the runs that had one.
    std::optional<Estimate> median;
    std::optional<Estimate> p99;
    std::optional<Estimate> recovery;
    qint64 recoveredRuns = 0;

    /// Of the first run, if it was asked for. Those of one number of clients have bins of one width.
    Trace trace;
};

/// For another thread to watch a simulation, or to end it.
struct SimulationControl {
    std::atomic<bool> isCancelled = false;
    /// From 0 to 1.
    std::atomic<double> progress = 0;
};

enum class Traces { Omitted, Kept };

/// By policy, and within that by the number of clients. The number of threads does not change them. Empty if
/// it was cancelled.
std::vector<SimulationResult> simulate(const Simulation &simulation, Traces traces,
                                       SimulationControl &control, int threads = QThread::idealThreadCount());

} // namespace redial
