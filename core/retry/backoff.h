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

/// What came before a wait, which matters to few policies.
struct WaitContext {
    Duration lastWait{};
    Draw lastDraw = MiddleDraw;
    /// The answer was a 429.
    bool isThrottled = false;
};

/// `retry` counts from 0.
Backoff backoffFor(const Policy &policy, qint64 retry, const WaitContext &context, Draw draw);

} // namespace redial
