#include "core/retry/plan.h"

#include "core/http/request.h"

#include <QTimeZone>

namespace redial {
namespace {

/// An outcome that the policy retries, whatever its triggers are.
constexpr Outcome AnyRetried{.status = 503, .verdict = true};

/// With smooth jitter, the least and most draws give the least and most totals, but not the extremes of each
/// wait.
TimeRange windowOf(const Decision &soonest, const Decision &latest)
{
    return {soonest.hinted ? soonest.wait : soonest.backoff.least,
            latest.hinted ? latest.wait : latest.backoff.most};
}

template <typename Player>
Plan planWith(const Policy &policy, qint64 horizon, Player playAttempt)
{
    if (!policy.attempts && !policy.timeLimit())
        horizon = std::min(horizon, EndlessHorizon);

    // The least draws fit the most attempts into a time limit, so their machine decides when to stop.
    LoneMachine fastest(policy);
    LoneMachine slowest(policy);
    Plan plan;
    bool followsHint = false;
    while (true) {
        const PlayedStep step = playAttempt(plan.attempts++, plan.total.least);
        const Duration latestStart = std::min(plan.total.most, policy.timeLimit().value_or(Forever));
        plan.starts.push_back({plan.total.least, latestStart});
        plan.total.least = saturatingAdd(plan.total.least, step.took);
        plan.total.most = std::min(saturatingAdd(latestStart, step.took), policy.deadline.value_or(Forever));
        if (step.took >= Forever)
            return plan;

        const Decision soonest = fastest.decide(plan.total.least, step.outcome, LeastDraw);
        const Decision latest = slowest.decide(plan.total.least, step.outcome, MostDraw);
        plan.stop = soonest.stop;
        if (plan.stop || plan.attempts >= horizon)
            return plan;
        plan.waits.push_back(windowOf(soonest, latest));
        const bool isUncompensated = std::exchange(followsHint, soonest.hinted) || policy.cutsSmoothJitter();
        const TimeRange added = isUncompensated ? plan.waits.back() : TimeRange{soonest.wait, latest.wait};
        plan.total = {saturatingAdd(plan.total.least, added.least),
                      saturatingAdd(plan.total.most, added.most)};
    }
}

} // namespace

PlayedStep playStep(const FaultStep &step, const Policy &policy, const Outcome &awaited, Duration start)
{
    const Duration allowed = policy.timeAllowedAt(start);
    const Duration takes =
        step.delay + (step.action == FaultAction::Trickle ? TrickleTime : Duration::zero());
    Outcome outcome = awaited;
    if (step.action == FaultAction::Hang || takes >= allowed) {
        outcome.failure = FailureKind::Timeout;
        return {outcome, allowed};
    }

    outcome.failure = failureOf(step.action);
    outcome.sent = step.action != FaultAction::Refuse;
    if (outcome.failure == FailureKind::None || outcome.failure == FailureKind::Truncated)
        outcome.status = step.status;
    if (outcome.status != 0 && !step.headers.isEmpty()) {
        // Any whole second will do, so long as it is late enough to read as a time and not as a delay.
        static const QDateTime origin(QDate(2030, 1, 1), QTime(0, 0), QTimeZone::utc());
        const QDateTime now = origin.addMSecs((start + takes) / std::chrono::milliseconds(1));
        outcome.readAnswer(step.status, step.headersAt(now), now, policy);
    }
    return {outcome, takes};
}

Plan makePlan(const Policy &policy, const FaultScript &script, const QByteArray &method, qint64 horizon)
{
    const Outcome awaited = Outcome::awaitedFor({method}, policy);
    return planWith(policy, horizon, [&](qint64 index, Duration start) {
        return playStep(script.stepFor(index), policy, awaited, start);
    });
}

Plan planForFailure(const Policy &policy, qint64 horizon)
{
    return planWith(policy, horizon,
                    [](qint64 /*index*/, Duration /*start*/) { return PlayedStep{AnyRetried}; });
}

Duration worstCase(const Policy &policy, const Plan &failing)
{
    const Duration timeout = policy.timeout.value_or(Forever);
    const Duration allTimeOut =
        saturatingAdd(failing.total.most, scaled(timeout, static_cast<double>(failing.attempts)));
    // The last attempt can start just inside `for`, and then take its whole timeout.
    return std::min(
        {allTimeOut, policy.window.value_or(Forever) + timeout, policy.deadline.value_or(Forever)});
}

std::vector<Duration> forecastStarts(RetryMachine machine, Duration elapsed, int most)
{
    std::vector<Duration> starts;
    while (std::ssize(starts) < most) {
        const Decision decision = machine.decide(elapsed, AnyRetried, MiddleDraw);
        if (decision.stop)
            break;
        elapsed = saturatingAdd(elapsed, decision.wait);
        starts.push_back(elapsed);
    }
    return starts;
}

} // namespace redial
