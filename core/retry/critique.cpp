#include "core/retry/critique.h"

#include "core/http/request.h"
#include "core/retry/explain.h"

namespace redial {
namespace {

std::optional<Criticism> criticiseSpread(const Policy &policy, const Plan &plan)
{
    const auto isFixed = [](const TimeRange &wait) { return wait.least == wait.most; };
    if (plan.waits.empty())
        return std::nullopt;
    if (std::ranges::all_of(plan.waits, [](const TimeRange &wait) { return wait.most == Duration::zero(); }))
        return Criticism{"no-backoff",
                         "It does not wait, so its retries meet the same fault and add to the load."};
    if (policy.jitter.kind == Jitter::Kind::None
        || (std::ranges::all_of(plan.waits, isFixed) && plan.waits.back().most != policy.maxDelay))
        return Criticism{"no-jitter", "No jitter: clients that fail together come back together."};

    // Jitter that can only lengthen a wait, or can as well, has nowhere to go at the cap.
    const bool goesUp = policy.jitter.kind == Jitter::Kind::Add || policy.jitter.kind == Jitter::Kind::Spread;
    for (qint64 retry = 0; goesUp && retry < std::ssize(plan.waits); ++retry) {
        if (const Backoff middle = backoffFor(policy, retry, {}, MiddleDraw);
            middle.drawn == policy.maxDelay) {
            return Criticism{
                "jitter-lost-at-cap",
                u"From wait %1 on, max-delay cuts off %2 of its jitter; jitter=full keeps it."_s.arg(
                    groupedNumber(retry + 1), middle.least == middle.most ? u"all" : u"half or more")};
        }
    }
    return std::nullopt;
}

std::optional<Criticism> criticiseLimits(const Policy &policy, const Plan &plan)
{
    if (policy.attempts && plan.stop == StopReason::TimeExhausted) {
        return Criticism{"unreachable-attempts",
                         u"At most %1 of its %2 fit into %3."_s.arg(groupedNumber(plan.attempts),
                                                                    counted(*policy.attempts, u"attempt"),
                                                                    describeTimeLimit(policy))};
    }
    if (policy.timeLimit())
        return std::nullopt;
    const Duration worst = worstCase(policy, plan);
    QString consequence = u"with timeouts it can take %1."_s.arg(describeDuration(worst));
    if (!policy.attempts && !plan.stop)
        consequence = u"it never gives up."_s;
    else if (!plan.stop || worst >= Forever)
        consequence = policy.timeout ? u"it can go on for very long."_s : u"an attempt can hang for good."_s;
    return Criticism{"no-time-limit", u"No time limit: "_s + consequence};
}

} // namespace

QList<Criticism> critiqueOf(const Policy &policy)
{
    if (policy.attempts == 1)
        return {};
    const Plan plan = planForFailure(policy, EndlessHorizon);
    QList<Criticism> critique;
    if (repeatsUnsafely(policy, {"POST"}) || repeatsUnsafely(policy, {"PATCH"}))
        critique.append(Criticism{"repeats-unsafe-writes",
                                  "It repeats a write that may have been applied, with no idempotency key."});
    if (policy.hintMode == HintMode::Ignore)
        critique.append(Criticism{"ignores-retry-after",
                                  "It ignores Retry-After, and so comes back before it is wanted."});
    for (const std::optional<Criticism> &criticism :
         {criticiseSpread(policy, plan), criticiseLimits(policy, plan)}) {
        if (criticism)
            critique.append(*criticism);
    }
    return critique;
}

bool repeatsUnsafely(const Policy &policy, const Request &request)
{
    const Outcome awaited = Outcome::awaitedFor(request, policy);
    if (awaited.repeatability != Repeatability::Unsafe)
        return false;
    // The machine itself is asked, of each outcome that leaves the write in doubt.
    const auto repeats = [&](int status, FailureKind failure) {
        Outcome outcome = awaited;
        outcome.status = status;
        outcome.failure = failure;
        return !RetryMachine(policy).decide({}, outcome, LeastDraw).stop;
    };
    for (int status = 500; status <= Triggers::LastStatus; ++status) {
        if (repeats(status, FailureKind::None))
            return true;
    }
    return repeats(0, FailureKind::Reset) || repeats(0, FailureKind::Timeout)
           || repeats(200, FailureKind::Truncated);
}

} // namespace redial
