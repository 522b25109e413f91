#include "core/retry/machine.h"

#include "core/http/request.h"
#include "core/http/response.h"

namespace redial {

static_assert(std::is_trivially_copyable_v<RetryMachine>);

Repeatability repeatabilityOf(const Request &request, const Policy &policy)
{
    if (isIdempotent(request.method))
        return Repeatability::Idempotent;
    const bool keyed = request.hasIdempotencyKey() || policy.addsIdempotencyKey;
    return keyed ? Repeatability::Keyed : Repeatability::Unsafe;
}

bool Outcome::mayHaveBeenApplied() const
{
    const bool turnedAway = status == 408 || status == 429 || (status == 503 && hint.isPresent());
    return repeatability != Repeatability::Idempotent && sent && !turnedAway;
}

Decision RetryMachine::decide(Duration elapsed, const Outcome &outcome, Draw draw)
{
    ++m_attemptsMade;
    if (const std::optional<StopReason> stop = verdict(elapsed, outcome))
        return {.stop = stop};
    if (!maySafelyRepeat(outcome))
        return {.stop = StopReason::UnsafeToRepeat};
    if (m_policy->attempts && m_attemptsMade >= *m_policy->attempts)
        return {.stop = StopReason::AttemptsExhausted};

    const Backoff backoff = backoffFor(*m_policy, m_attemptsMade - 1, m_lastWait, draw);
    const Decision decision = waitOrStop(elapsed, backoff, outcome.hint);
    m_lastWait = decision.wait;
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
    if (outcome.failure == FailureKind::Timeout && m_policy->deadline && elapsed >= *m_policy->deadline)
        return StopReason::TimeExhausted;
    // The status is then the token endpoint's.
    if (outcome.failure == FailureKind::Auth && m_policy->on.has(outcome.status))
        return std::nullopt;
    if (outcome.failure != FailureKind::None)
        return m_policy->on.has(outcome.failure) ? std::nullopt : std::optional(StopReason::NotRetryable);

    const CheckDigest &checks = outcome.checks;
    const bool isError = isErrorStatus(outcome.status);
    if (!checks.anyFailed && (!isError || checks.statusExpected))
        return StopReason::Success;
    if (m_policy->on.has(outcome.status) || (!isError && checks.untilFailed) || checks.statusUntilFailed)
        return std::nullopt;
    return checks.anyFailed ? StopReason::CheckFailed : StopReason::NotRetryable;
}

bool RetryMachine::maySafelyRepeat(const Outcome &outcome) const
{
    if (outcome.repeatability == Repeatability::Idempotent || m_policy->unsafe == UnsafeMode::Always)
        return true;
    return m_policy->unsafe == UnsafeMode::Auto
           && (outcome.repeatability == Repeatability::Keyed || !outcome.mayHaveBeenApplied());
}

Decision RetryMachine::waitOrStop(Duration elapsed, const Backoff &backoff, const ServerHint &hint) const
{
    const bool heeded = hint.isValid() && m_policy->hintMode != HintMode::Ignore;
    if (heeded && m_policy->longestHint && hint.wait > *m_policy->longestHint)
        return {StopReason::RetryAfterTooLong, true, hint.wait, backoff};

    const bool hinted = heeded && (m_policy->hintMode == HintMode::Replace || hint.wait >= backoff.drawn);
    Decision decision{.hinted = hinted, .wait = hinted ? hint.wait : backoff.drawn, .backoff = backoff};
    if (!mayStartAt(saturatingAdd(elapsed, decision.wait)))
        decision.stop = StopReason::TimeExhausted;
    return decision;
}

} // namespace redial
