#pragma once

// Every decision to wait or to stop is made here, with no clock, socket, text or allocation.
// After each attempt the first of these that holds ends the run:
//
//   1. success         it was cancelled, or it succeeded, or the deadline cut it off
//   2. not retryable   the server's verdict or `on` rules out the outcome, and no `until` check asks for more
//   3. unsafe          `methods` lacks the method, or the server may have applied an unsafe request
//   4. attempts        none is left
//   5. server hint     it is longer than `max-retry-after`
//   6. time limits     the wait would reach `for` or `deadline`
//   7. breaker         it is open
//   8. budget          it cannot pay for the retry
//
// Otherwise the wait is the backoff, raised or replaced by the server's hint.

#include "core/http/check_digest.h"
#include "core/retry/backoff.h"
#include "core/retry/server_hint.h"

namespace redial {

struct Request;

enum class Repeatability : std::uint8_t {
    Idempotent,
    Keyed, ///< Not idempotent by its method, but it has an Idempotency-Key.
    Unsafe,
};

/// What the machine needs to know of an attempt.
struct Outcome {
    int status = 0;
    FailureKind failure = FailureKind::None;
    bool sent = true;
    Repeatability repeatability = Repeatability::Idempotent;
    CheckDigest checks;
    ServerHint hint;
    /// Whether the policy's `methods` has the request's.
    bool isMethodListed = true;
    /// What the policy's `verdict-header` said: whether to try again.
    std::optional<bool> verdict;

    /// Before anything is known but the request.
    static Outcome awaitedFor(const Request &request, const Policy &policy);
    /// Takes the status, and what the policy reads in the headers.
    void readAnswer(int answered, const Headers &headers, const QDateTime &now, const Policy &policy);

    /// Whether the server may have acted on a request that is not idempotent.
    bool mayHaveBeenApplied() const;
};

enum class StopReason : std::uint8_t {
    Success,
    NotRetryable,
    CheckFailed,
    UnsafeToRepeat,
    AttemptsExhausted,
    TimeExhausted,
    RetryAfterTooLong,
    CircuitOpen,
    BudgetExhausted,
    Cancelled,
};

inline constexpr auto StopNames = std::to_array<Named<StopReason>>({
    {StopReason::Success, u"success"},
    {StopReason::NotRetryable, u"not-retryable"},
    {StopReason::CheckFailed, u"check-failed"},
    {StopReason::UnsafeToRepeat, u"unsafe-to-repeat"},
    {StopReason::AttemptsExhausted, u"attempts-exhausted"},
    {StopReason::TimeExhausted, u"time-exhausted"},
    {StopReason::RetryAfterTooLong, u"retry-after-too-long"},
    {StopReason::CircuitOpen, u"circuit-open"},
    {StopReason::BudgetExhausted, u"budget-exhausted"},
    {StopReason::Cancelled, u"cancelled"},
});

struct Decision {
    /// Empty: try again after `wait`.
    std::optional<StopReason> stop;
    /// Whether the server's hint, and not the backoff, set the wait.
    bool hinted = false;
    /// Also given for a wait that was ruled out as too long.
    Duration wait{};
    Backoff backoff;

    bool operator==(const Decision &) const = default;
};

class RetryMachine
{
public:
    /// How far a run has got.
    struct Progress {
        qint64 attemptsMade = 0;
        /// Waits that left the backoff at the step that it was at.
        qint64 stepsHeld = 0;
        WaitContext last;
    };

    /// The policy must outlive the machine.
    explicit RetryMachine(const Policy &policy) : m_policy(&policy) {}
    /// Resumes a run that is under way.
    RetryMachine(const Policy &policy, const Progress &progress) : m_policy(&policy), m_progress(progress) {}
    explicit RetryMachine(Policy &&) = delete;
    RetryMachine(Policy &&, const Progress &) = delete;

    /// Counts an attempt that ended `elapsed` into the run, and says what follows it.
    /// Without a guard, the policy's budget and breaker are left out.
    Decision decide(Duration elapsed, const Outcome &outcome, Draw draw);
    /// `now` is on the guard's clock.
    Decision decide(Duration elapsed, const Outcome &outcome, Draw draw, RetryGuard &guard, Duration now);

    /// Before each attempt. If not, it ends at once with FailureKind::CircuitOpen.
    bool mayPass(RetryGuard &guard, Duration now) { return guard.admit(m_ticket, now); }
    /// For an attempt that was let pass, and that ends the run with no call of decide().
    void withdraw(RetryGuard &guard, Duration now)
    {
        guard.report(m_ticket, RetryGuard::Health::Unknown, now);
    }

    /// How long to hold back before following a redirect, which is not a new attempt.
    Decision decideRedirect(Duration elapsed, const ServerHint &hint) const;

    bool mayStartAt(Duration elapsed) const;

private:
    std::optional<StopReason> verdict(Duration elapsed, const Outcome &outcome) const;
    bool retriesFailure(const Outcome &outcome) const;
    bool isWorthRetrying(const Outcome &outcome) const;
    RetryGuard::Health healthShownBy(const Outcome &outcome) const;
    bool maySafelyRepeat(const Outcome &outcome) const;
    Decision waitOrStop(Duration elapsed, const Backoff &backoff, const ServerHint &hint) const;

    const Policy *m_policy;
    Progress m_progress;
    RetryGuard::Ticket m_ticket;
};

/// The machine of a call that has its budget and breaker to itself, as in a plan.
class LoneMachine
{
public:
    explicit LoneMachine(const Policy &policy) : m_machine(policy), m_guard(policy.guard) {}

    /// The run ends as its breaker opens, so there is never a need to ask before an attempt.
    Decision decide(Duration elapsed, const Outcome &outcome, Draw draw)
    {
        return m_guard.rules().isActive() ? m_machine.decide(elapsed, outcome, draw, m_guard, elapsed)
                                          : m_machine.decide(elapsed, outcome, draw);
    }

private:
    RetryMachine m_machine;
    RetryGuard m_guard;
};

} // namespace redial
