#pragma once

#include "core/base/duration.h"

#include <optional>

namespace redial {

/// The part of a policy that spans calls: a budget for their retries, and a circuit breaker.
struct GuardRules {
    enum class Budget { None, Tokens, Ratio };

    Budget budget = Budget::None;
    /// The tokens that the bucket holds, or the retries that 100 calls earn.
    double allowance = 0;
    qint64 retryCost = 10;
    /// After a 429. Empty: as any other.
    std::optional<qint64> throttleCost;

    /// The faults in a row that open the breaker. Empty: there is none.
    std::optional<qint64> breaker;
    Duration breakerWait = std::chrono::seconds(10);
    qint64 probes = 1;

    bool isActive() const { return budget != Budget::None || breaker; }
    bool operator==(const GuardRules &) const = default;
};

/// What the calls that share those rules have spent and seen. It has no clock: they agree on one.
class RetryGuard
{
public:
    /// The retries that a ratio allows before any call has earned one.
    static constexpr int RatioFloor = 3;
    /// A ratio saves up no more than this many calls earn.
    static constexpr int RatioMemory = 1000;

    /// What one call has to do with the guard.
    struct Ticket {
        std::uint32_t lastCost = 0;
        /// The opening of the breaker that its attempt probes, from 1. 0: it is no probe.
        std::uint32_t probeOf = 0;
    };
    enum class Health { Sound, Faulty, Unknown };

    explicit RetryGuard(const GuardRules &rules);

    const GuardRules &rules() const { return m_rules; }

    /// Whether the breaker lets an attempt start. Each that it does must be reported.
    bool admit(Ticket &ticket, Duration now);
    void report(Ticket &ticket, Health health, Duration now);
    bool isClosed() const { return !m_openUntil; }

    void noteCall();
    void noteSuccess(const Ticket &ticket);
    bool payForRetry(Ticket &ticket, bool isThrottled);

private:
    void open(Duration now);
    void deposit(double amount) { m_balance = std::min(m_balance + amount, m_capacity); }

    GuardRules m_rules;
    /// In tokens, or for a ratio in hundredths of a retry, so that whole percentages add up exactly.
    double m_balance = 0;
    double m_capacity = 0;

    qint64 m_faults = 0;
    /// Once it has passed, the breaker is half open.
    std::optional<Duration> m_openUntil;
    std::uint32_t m_openings = 0;
    qint64 m_probesStarted = 0;
    qint64 m_probesPassed = 0;
};

} // namespace redial
