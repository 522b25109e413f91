#include "core/retry/machine.h"

#include "core/http/request.h"
#include "core/http/response.h"

namespace redial {

static_assert(std::is_trivially_copyable_v<RetryMachine>);

Outcome Outcome::awaitedFor(const Request &request, const Policy &policy)
{
    Outcome outcome{.isMethodListed = policy.listsMethod(request.method)};
    if (!isIdempotent(request.method))
        outcome.repeatability = request.hasIdempotencyKey() || policy.addsIdempotencyKey
                                    ? Repeatability::Keyed
                                    : Repeatability::Unsafe;
    return outcome;
}

void Outcome::readAnswer(int answered, const Headers &headers, const QDateTime &now, const Policy &policy)
{
    status = answered;
    hint = readServerHint(status, headers, now, policy.hints);
    const QByteArray said = policy.verdictHeader.isEmpty()
                                ? QByteArray()
                                : headers.value(policy.verdictHeader).value_or("").toLower();
    verdict = said == "true" || said == "false" ? std::optional(said == "true") : std::nullopt;
}

bool Outcome::mayHaveBeenApplied() const
{
    const bool turnedAway = status == 408 || status == 429 || (status == 503 && hint.isPresent());
    return repeatability != Repeatability::Idempotent && sent && !turnedAway;
}

Decision RetryMachine::decide(Duration elapsed, const Outcome &outcome, Draw draw)
{
    const qint64 made = ++m_progress.attemptsMade;
    if (const std::optional<StopReason> stop = verdict(elapsed, outcome))
        return {.stop = stop};
    if (!maySafelyRepeat(outcome))
        return {.stop = StopReason::UnsafeToRepeat};
    if (m_policy->attempts && made >= *m_policy->attempts)
        return {.stop = StopReason::AttemptsExhausted};

    m_progress.last.isThrottled = outcome.status == 429;
    const Backoff backoff = backoffFor(*m_policy, made - 1 - m_progress.stepsHeld, m_progress.last, draw);
    const Decision decision = waitOrStop(elapsed, backoff, outcome.hint);
    m_progress.last = {decision.wait, draw};
    if (decision.hinted && m_policy->hintHoldsBackoff)
        ++m_progress.stepsHeld;
    return decision;
}

Decision RetryMachine::decide(Duration elapsed, const Outcome &outcome, Draw draw, RetryGuard &guard,
                              Duration now)
{
    if (m_progress.attemptsMade == 0 && outcome.failure != FailureKind::CircuitOpen)
        guard.noteCall();
    const RetryGuard::Health health = healthShownBy(outcome);
    guard.report(m_ticket, health, now);
    Decision decision = decide(elapsed, outcome, draw);
    if (decision.stop == StopReason::Success)
        guard.noteSuccess(m_ticket);
    // Polling a sound server is no retry of a fault.
    if (decision.stop || health != RetryGuard::Health::Faulty)
        return decision;
    if (!guard.isClosed())
        decision.stop = StopReason::CircuitOpen;
    else if (!guard.payForRetry(m_ticket, outcome.status == 429))
        decision.stop = StopReason::BudgetExhausted;
    return decision;
}

Decision RetryMachine::decideRedirect(Duration elapsed, const ServerHint &hint) const
{
    const Decision decision = waitOrStop(elapsed, Backoff{}, hint);
    return decision.wait > Duration::zero() ? decision : Decision{};
}

bool RetryMachine::mayStartAt(Duration elapsed) const
{
    const std::optional<Duration> limit = m_policy->timeLimit();
    return !limit || elapsed < *limit;
}

std::optional<StopReason> RetryMachine::verdict(Duration elapsed, const Outcome &outcome) const
{
    if (outcome.failure == FailureKind::Cancelled)
        return StopReason::Cancelled;
    if (outcome.failure == FailureKind::CircuitOpen)
        return StopReason::CircuitOpen;
    if (outcome.failure == FailureKind::Timeout && m_policy->deadline && elapsed >= *m_policy->deadline)
        return StopReason::TimeExhausted;
    if (outcome.failure != FailureKind::None)
        return retriesFailure(outcome) ? std::nullopt : std::optional(StopReason::NotRetryable);

    const CheckDigest &checks = outcome.checks;
    const bool isError = isErrorStatus(outcome.status);
    if (!checks.anyFailed && (!isError || checks.statusExpected))
        return StopReason::Success;
    if (isWorthRetrying(outcome) || (!isError && checks.untilFailed) || checks.statusUntilFailed)
        return std::nullopt;
    return checks.anyFailed ? StopReason::CheckFailed : StopReason::NotRetryable;
}

bool RetryMachine::retriesFailure(const Outcome &outcome) const
{
    // With no credentials to be had, the status is the token endpoint's.
    return m_policy->on.has(outcome.failure)
           || (outcome.failure == FailureKind::Auth && m_policy->on.has(outcome.status));
}

bool RetryMachine::isWorthRetrying(const Outcome &outcome) const
{
    const ServerHint &hint = outcome.hint;
    if (m_policy->stopsAt(hint))
        return false;
    return outcome.verdict.value_or(m_policy->on.has(outcome.status)
                                    || (hint.isValid() && m_policy->onHint.has(outcome.status)));
}

RetryGuard::Health RetryMachine::healthShownBy(const Outcome &outcome) const
{
    using Health = RetryGuard::Health;
    if (outcome.failure != FailureKind::None)
        return retriesFailure(outcome) ? Health::Faulty : Health::Unknown;
    const bool isUnwanted = isErrorStatus(outcome.status) && !outcome.checks.statusExpected;
    return isUnwanted && isWorthRetrying(outcome) ? Health::Faulty : Health::Sound;
}

bool RetryMachine::maySafelyRepeat(const Outcome &outcome) const
{
    const Triggers &anyMethod = m_policy->onAnyMethod;
    if (!outcome.isMethodListed
        && !(outcome.failure == FailureKind::None ? anyMethod.has(outcome.status)
                                                  : anyMethod.has(outcome.failure)))
        return false;
    if (outcome.repeatability == Repeatability::Idempotent || m_policy->unsafe == UnsafeMode::Always)
        return true;
    return m_policy->unsafe == UnsafeMode::Auto
           && (outcome.repeatability == Repeatability::Keyed || !outcome.mayHaveBeenApplied());
}

Decision RetryMachine::waitOrStop(Duration elapsed, const Backoff &backoff, const ServerHint &hint) const
{
    const Policy &policy = *m_policy;
    const bool isSkipped =
        hint.wait == Duration::zero() && (hint.isPast ? policy.skipsPastHint : policy.skipsZeroHint);
    const bool heeded = hint.isValid() && policy.hintMode != HintMode::Ignore && !isSkipped;
    const Duration longest = policy.longestHint.value_or(Forever)
                             + (policy.longHint == LongHint::ClampExtra ? backoff.drawn : Duration::zero());
    if (heeded && hint.wait > longest && policy.longHint == LongHint::Stop)
        return {StopReason::RetryAfterTooLong, true, hint.wait, backoff};

    const Duration asked = std::min(hint.wait, longest);
    const bool hinted = heeded && (policy.hintMode == HintMode::Replace || asked >= backoff.drawn);
    Decision decision{.hinted = hinted, .wait = hinted ? asked : backoff.drawn, .backoff = backoff};
    if (!mayStartAt(saturatingAdd(elapsed, decision.wait)))
        decision.stop = StopReason::TimeExhausted;
    return decision;
}

} // namespace redial
