#pragma once

#include "core/lab/lab_rules.h"

namespace redial {

/// Counts requests against a limit, with no clock of its own.
class RateLimiter
{
public:
    struct Verdict {
        bool isAllowed = true;
        /// RateLimit, its policy and, on a refusal, Retry-After. Times are rounded up, so they are never
        /// early.
        Headers headers;
    };

    struct Standing {
        bool isAllowed = true;
        qint64 remaining = 0;
        /// Until there is more.
        Duration reset{};
    };

    explicit RateLimiter(const RateLimit &limit) : m_limit(limit) {}

    Verdict admit(Duration now);
    /// The same, with no headers.
    Standing take(Duration now)
    {
        return m_limit.kind == RateLimit::Kind::TokenBucket ? takeToken(now) : countInWindow(now);
    }

private:
    Standing takeToken(Duration now);
    Standing countInWindow(Duration now);

    RateLimit m_limit;
    /// When the bucket was last looked at, or the window began.
    std::optional<Duration> m_since;
    /// Tokens missing from the bucket, or requests in the window.
    double m_used = 0;
};

} // namespace redial
