#include "core/audit/inference.h"

#include "core/audit/schedule_fit.h"
#include "core/retry/policy_text.h"

namespace redial {
namespace {

QString describeSchedule(const Policy &policy)
{
    const QString delay = describeDuration(policy.delay);
    const QString cap = policy.maxDelay ? u" up to %1"_s.arg(describeDuration(*policy.maxDelay)) : QString();
    switch (policy.strategy) {
    case Strategy::Exponential:
        return u"exponential, %1 x %2%3"_s.arg(delay, decimalText(policy.factor), cap);
    case Strategy::Linear: return u"linear, %1 + %2"_s.arg(delay, describeDuration(policy.step));
    case Strategy::Scheduled:
        return u"at once, then exponential, %1 x 2"_s.arg(describeDuration(policy.waits[1]));
    case Strategy::Fixed:
    case Strategy::None: break;
    }
    return u"fixed, %1"_s.arg(delay);
}

QString describeJitter(const Jitter &jitter)
{
    switch (jitter.kind) {
    case Jitter::Kind::Add: return u"up to %1 of jitter"_s.arg(describeDuration(jitter.added));
    case Jitter::Kind::Full: return u"full jitter"_s;
    case Jitter::Kind::Equal: return u"equal jitter"_s;
    case Jitter::Kind::Spread: return u"%1% jitter either way"_s.arg(decimalText(jitter.percent));
    case Jitter::Kind::Decorrelated: return u"decorrelated jitter"_s;
    case Jitter::Kind::Down:
    case Jitter::Kind::Smooth: return u"jitter"_s;
    case Jitter::Kind::None: break;
    }
    return u"no jitter"_s;
}

/// With what else the call shows of its client.
QString textOf(Policy policy, const Call &call, const std::vector<OwnWait> &waits)
{
    policy.attempts = call.attemptCount;
    // The default cap is left in, where the waits say nothing against it.
    const std::optional<Duration> usualCap = Policy::of(policy.strategy).maxDelay;
    if (!policy.maxDelay && usualCap > std::ranges::max(waits, {}, &OwnWait::length).length)
        policy.maxDelay = usualCap;
    for (qsizetype index = 0; index + 1 < call.attempts.size(); ++index) {
        const LabAttempt &attempt = call.attempts[index];
        if (policy.delay > Duration::zero() && isResentByLibrary(call, index))
            --*policy.attempts;
        if (const std::optional<Duration> wait = waitAfter(call, index);
            wait && cutsHintShort(attempt, *wait))
            policy.hintMode = HintMode::Ignore;
    }
    return policyText(policy);
}

QString whyUnknown(const Call &call, std::size_t waitCount)
{
    if (call.attemptCount == 1)
        return u"no retry to judge by"_s;
    if (call.isMixed)
        return u"not known: several callers sent it at once; a Lab-Caller header tells them apart"_s;
    if (waitCount == 0)
        return u"too little evidence: a server's hint, an outage or an overlap explains every wait"_s;
    return u"too little evidence: %1 of its own, where 3 are needed"_s.arg(
        counted(static_cast<qint64>(waitCount), u"wait"));
}

} // namespace

Inference inferBackoff(const Call &call)
{
    using Kind = Inference::Kind;
    const std::vector<OwnWait> waits = call.isMixed ? std::vector<OwnWait>() : ownWaitsOf(call);
    if (areImmediate(waits)) {
        Policy policy = Policy::of(Strategy::Fixed);
        policy.delay = {};
        return {Kind::Immediate, u"none: it retries at once"_s, textOf(policy, call, waits)};
    }
    if (waits.size() < 3)
        return {.description = whyUnknown(call, waits.size())};
    if (const std::optional<Policy> exact = fitExactly(waits))
        return {Kind::Exact, describeSchedule(*exact) + u", no jitter"_s, textOf(*exact, call, waits)};
    if (waits.size() < 4)
        return {
            .description =
                u"too little evidence: its 3 waits fit no exact schedule, and jitter takes 4 to estimate"_s};
    const std::optional<Policy> likely = fitWithJitter(waits);
    if (!likely)
        return {.description = u"irregular: its waits fit no usual schedule"_s};
    return {Kind::Estimate,
            u"about %1, %2 (an estimate from %3)"_s.arg(describeSchedule(*likely),
                                                        describeJitter(likely->jitter),
                                                        counted(std::ssize(waits), u"wait")),
            textOf(*likely, call, waits)};
}

} // namespace redial
