#pragma once

#include "core/http/fault_script.h"
#include "core/retry/machine.h"

#include <vector>

namespace redial {

struct TimeRange {
    Duration least{};
    Duration most{};

    bool operator==(const TimeRange &) const = default;
};

/// What a policy would do against a script, with nothing sent.
struct Plan {
    /// The most attempts that there can be.
    qint64 attempts = 0;
    std::vector<TimeRange> waits;
    /// Of each attempt.
    std::vector<TimeRange> starts;
    /// From the first attempt's start to the last one's end.
    TimeRange total;
    /// Empty: the plan was cut at its horizon.
    std::optional<StopReason> stop;
};

/// The attempts after which a plan with no limit of attempts or of time is cut.
inline constexpr qint64 EndlessHorizon = 10'000;
/// The attempts after which any other plan is cut.
inline constexpr qint64 LongestHorizon = 1'000'000;

struct PlayedStep {
    Outcome outcome;
    /// Forever, if it hangs with no timeout.
    Duration took{};
};

/// What comes of an attempt that meets the step, on a clock that starts on a whole second. `awaited` is from
/// Outcome::awaitedFor().
PlayedStep playStep(const FaultStep &step, const Policy &policy, const Outcome &awaited, Duration start);

Plan makePlan(const Policy &policy, const FaultScript &script, const QByteArray &method = "GET",
              qint64 horizon = LongestHorizon);

/// When the attempts after the next one would start if all failed at once, with jitter at its middle.
/// The machine has not yet counted the next attempt, which ends at `elapsed`.
std::vector<Duration> forecastStarts(RetryMachine machine, Duration elapsed, int most);

/// The plan for attempts that all fail at once, whatever the policy's triggers are.
Plan planForFailure(const Policy &policy, qint64 horizon);

/// The longest that a run can take if no server asks for a wait, from that plan.
Duration worstCase(const Policy &policy, const Plan &failing);

} // namespace redial
