#pragma once

#include "core/base/random.h"
#include "core/retry/policy.h"

namespace redial {

/// The policy's own wait, and how it came about.
struct Backoff {
    /// The strategy's delay, after the cap and before jitter.
    Duration nominal{};
    /// The range that jitter could give.
    Duration least{};
    Duration most{};
    Duration drawn{};
    /// Whether `max-delay` shortened the wait.
    bool capped = false;

    bool operator==(const Backoff &) const = default;
};

/// `retry` counts from 0. `lastWait` matters only to decorrelated jitter.
Backoff backoffFor(const Policy &policy, qint64 retry, Duration lastWait, Draw draw);

} // namespace redial
