#pragma once

#include "core/http/auth_spec.h"
#include "core/run/attempt.h"

#include <deque>

namespace redial {

class CookieJar;
class GuardSet;
class TokenStore;

struct RunOptions {
    QList<Check> checks;
    /// Fixes the jitter, so that a run can be repeated. Empty: a random one, which the record keeps.
    std::optional<Seed> seed;
    /// With its variables resolved.
    AuthSpec auth;
    /// What runs share. Null: the run has its own, which ends with it.
    std::shared_ptr<CookieJar> cookies;
    std::shared_ptr<TokenStore> tokens;
    std::shared_ptr<GuardSet> guards;
};

/// Everything that happened in one run, in bounded memory however long it goes on.
class RunRecord
{
public:
    /// Older attempts are counted but not listed.
    static constexpr qsizetype MostAttempts = 100'000;
    /// Older attempts lose their headers and bodies. The latest always keeps them.
    static constexpr qsizetype MostDetailed = 1000;
    static constexpr qint64 MostDetailBytes = 64 << 20;

    RunRecord(Policy policy, Seed seed) : m_policy(std::move(policy)), m_seed(seed) {}

    const Policy &policy() const { return m_policy; }
    Seed seed() const { return m_seed; }
    /// By the calendar: when the record was made, unless it has been set.
    const QDateTime &began() const { return m_began; }
    void setBegan(const QDateTime &when) { m_began = when; }

    const std::deque<Attempt> &attempts() const { return m_attempts; }
    /// Null if it is not listed.
    const Attempt *find(qint64 number) const;
    qint64 attemptCount() const { return m_attempts.empty() ? 0 : m_attempts.back().number; }
    qint64 omittedCount() const { return attemptCount() - std::ssize(m_attempts); }

    /// How long the wait after an attempt really was. Empty if it is not over, or there was none.
    std::optional<Duration> waitedAfter(const Attempt &attempt) const;

    /// Empty while the run goes on.
    std::optional<StopReason> stop() const { return m_stop; }
    bool succeeded() const { return m_stop == StopReason::Success; }
    Duration totalTime() const { return m_totalTime; }
    /// The last attempt's response, if it came whole. Null otherwise.
    const Response *response() const;

    /// Adds the attempt, or replaces an earlier state of it.
    void update(const Attempt &attempt);
    void finish(StopReason stop, Duration totalTime);

private:
    void retire(const Attempt &attempt);
    void dropOldestDetails();

    Policy m_policy;
    Seed m_seed;
    QDateTime m_began = QDateTime::currentDateTimeUtc();
    std::deque<Attempt> m_attempts;
    /// The sizes of the details that attempts before the latest still have, oldest first.
    std::deque<qint64> m_detailSizes;
    qint64 m_detailBytes = 0;
    std::optional<StopReason> m_stop;
    Duration m_totalTime{};
};

} // namespace redial
