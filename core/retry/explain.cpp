#include "core/retry/explain.h"

#include "core/http/response.h"

namespace redial {
namespace {

QString explainBackoff(const Backoff &backoff, const Policy &policy)
{
    const QString nominal = describeDuration(backoff.nominal);
    QString text = u"%1 backoff"_s.arg(nominal);
    const QString range = describeRange({backoff.least, backoff.most});
    switch (policy.jitter.kind) {
    case Jitter::Kind::Add:
    case Jitter::Kind::Spread:
    case Jitter::Kind::Down:
        if (const Duration jitter = backoff.drawn - backoff.nominal; jitter != Duration::zero()) {
            text += u" %1 %2 jitter"_s.arg(jitter > Duration::zero() ? u"+" : u"-",
                                           describeDuration(std::chrono::abs(jitter)));
        }
        break;
    case Jitter::Kind::Full: text = u"full jitter, drawn from %1"_s.arg(range); break;
    case Jitter::Kind::Equal: text = u"equal jitter, drawn from %1"_s.arg(range); break;
    case Jitter::Kind::Decorrelated: text = u"decorrelated jitter, drawn from %1"_s.arg(range); break;
    case Jitter::Kind::Smooth: text = u"smooth jitter, drawn from %1"_s.arg(range); break;
    case Jitter::Kind::None: break;
    }
    return backoff.capped ? text + u", capped by max-delay"_s : text;
}

QString explainWait(const Decision &decision, const ServerHint &hint, const Policy &policy)
{
    const QString asked = describeDuration(hint.wait);
    const QString header = nameOf(HintHeaderNames, hint.source);
    QString text = decision.hinted ? u"the server asked for %1 (%2)"_s.arg(asked, header)
                                   : explainBackoff(decision.backoff, policy);
    if (decision.hinted && decision.wait < hint.wait)
        text += u", cut to %1 by max-retry-after"_s.arg(describeDuration(decision.wait));
    if (hint.isValid() && !decision.hinted) {
        text += policy.hintMode == HintMode::Ignore || hint.wait >= decision.wait
                        || policy.hintMode == HintMode::Replace
                    ? u"; %1 of %2 ignored"_s.arg(header, asked)
                    : u", longer than the %1 of %2"_s.arg(header, asked);
    }
    if (hint.malformed != HintHeader::None)
        text += u"; %1 is malformed and was not used"_s.arg(nameOf(HintHeaderNames, hint.malformed));
    return text;
}

QString explainNotRetryable(const Outcome &outcome, const Policy &policy)
{
    if (outcome.failure == FailureKind::Auth)
        return u"no credentials could be had"_s;
    if (outcome.failure == FailureKind::None) {
        if (policy.stopsAt(outcome.hint))
            return u"%1 is malformed, and the policy stops at that"_s.arg(
                nameOf(HintHeaderNames, outcome.hint.malformed));
        if (outcome.verdict)
            return u"the server's %1 said not to retry"_s.arg(QString::fromLatin1(policy.verdictHeader));
        if (policy.onHint.has(outcome.status))
            return u"the policy retries on %1 only if the server says when"_s.arg(outcomeLabel(outcome));
    }
    return u"the policy does not retry on %1"_s.arg(outcomeLabel(outcome));
}

QString explainTimeExhausted(const Decision &decision, const Policy &policy)
{
    const QString wait = describeDuration(decision.wait);
    if (decision.hinted)
        return u"the server asked for %1, which would reach %2"_s.arg(wait, describeTimeLimit(policy));
    if (decision.wait > Duration::zero())
        return u"a wait of %1 would reach %2"_s.arg(wait, describeTimeLimit(policy));
    return u"%1 has passed"_s.arg(describeTimeLimit(policy));
}

} // namespace

QString describeOutcome(const Outcome &outcome)
{
    return outcome.failure == FailureKind::None ? describeStatus(outcome.status) : outcomeLabel(outcome);
}

QString outcomeLabel(const Outcome &outcome)
{
    return outcome.failure == FailureKind::None ? QString::number(outcome.status)
                                                : nameOf(FailureNames, outcome.failure);
}

QString checkedLabel(const Outcome &outcome)
{
    const bool looksWell = outcome.failure == FailureKind::None && !isErrorStatus(outcome.status);
    return outcomeLabel(outcome) + (looksWell && outcome.checks.anyFailed ? u" ✗"_s : QString());
}

QString explain(const Decision &decision, const Outcome &outcome, const Policy &policy)
{
    if (!decision.stop)
        return explainWait(decision, outcome.hint, policy);
    switch (*decision.stop) {
    case StopReason::Success: return "succeeded";
    case StopReason::NotRetryable: return explainNotRetryable(outcome, policy);
    case StopReason::CheckFailed: return "a check failed";
    case StopReason::UnsafeToRepeat:
        return outcome.isMethodListed && outcome.mayHaveBeenApplied()
                   ? u"the request may have been applied"_s
                   : u"the policy never repeats this method"_s;
    case StopReason::AttemptsExhausted:
        return policy.attempts == 1 ? u"retries are off"_s : u"no attempt is left"_s;
    case StopReason::TimeExhausted: return explainTimeExhausted(decision, policy);
    case StopReason::RetryAfterTooLong:
        return u"the server asked for %1, over the max-retry-after of %2"_s.arg(
            describeDuration(decision.wait), describeDuration(policy.longestHint.value_or(Forever)));
    case StopReason::CircuitOpen:
        return u"the circuit breaker is open, for %1 after %2 in a row"_s.arg(
            describeDuration(policy.guard.breakerWait), counted(policy.guard.breaker.value_or(0), u"fault"));
    case StopReason::BudgetExhausted: return "the retry budget is spent";
    case StopReason::Cancelled: break;
    }
    return "cancelled";
}

QString describeTimeLimit(const Policy &policy)
{
    const std::optional<Duration> limit = policy.timeLimit();
    return u"the %1 %2"_s.arg(describeDuration(limit.value_or(Forever)),
                              limit == policy.deadline ? u"deadline" : u"time limit");
}

QString describeHint(const ServerHint &hint)
{
    return u"%1 %2"_s.arg(nameOf(HintHeaderNames, hint.source), describeDuration(hint.wait));
}

QString describeRange(const TimeRange &range)
{
    const QString least = describeDuration(range.least);
    const QString most = describeDuration(range.most);
    return least == most ? least : u"%1 to %2"_s.arg(least, most);
}

QString describeEnding(const Plan &plan)
{
    QString attempts = counted(plan.attempts, u"attempt");
    // Longer draws fit fewer attempts into a time limit.
    if (plan.stop == StopReason::TimeExhausted && plan.total.least != plan.total.most)
        attempts.prepend(u"Up to ");
    if (plan.stop)
        return u"%1 in %2; stop: %3"_s.arg(attempts, describeRange(plan.total),
                                           nameOf(StopNames, *plan.stop));
    if (plan.total.least >= Forever)
        return u"Still going on attempt %1 after 100 years"_s.arg(groupedNumber(plan.attempts));
    return u"Still going at the plan's horizon of %1, after %2"_s.arg(attempts, describeRange(plan.total));
}

} // namespace redial
