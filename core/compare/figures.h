#pragma once

#include "core/compare/playout.h"

namespace redial {

template <typename Value>
struct Figure {
    Value value{};
    /// False: it is from sampling.
    bool isExact = true;
};

struct Questions {
    /// For the attempts and the total time.
    Trial trial;
    /// For the recovery. Its kind of failure is also that of the longest outage and of the failure rate.
    ServerOutage outage{std::chrono::seconds(10)};
    double failureRate = 0.3;
    Seed seed = 1;
};

/// What a policy achieves. docs/compare.md defines each.
struct Figures {
    static constexpr qint64 MostSamples = 4000;
    static constexpr qint64 FewestSamples = 100;

    Figure<std::pair<qint64, qint64>> attempts;
    Figure<TimeRange> total;
    Figure<Duration> meanTotal;
    /// The trial can go on past the horizon, so those three are only what it had reached.
    bool isCut = false;

    /// From the longest that it always survives to the longest that it can. Forever if it never gives up.
    Figure<TimeRange> longestOutage;
    /// It was still going at the horizon, so it survives at least that.
    bool outlastsHorizon = false;
    Figure<double> chance;
    /// Of surviving the outage.
    Figure<double> survival;
    /// The mean, of the runs that survive. Empty if none does.
    Figure<std::optional<Duration>> recovery;
};

Figures figuresOf(const Policy &policy, const Questions &questions);

} // namespace redial
