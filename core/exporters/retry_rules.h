#pragma once

#include "core/retry/policy.h"

namespace redial {

struct Request;

/// What a policy does for one request, as lists that code can hold. The machine itself is asked, so the
/// rules for unsafe methods are not written a second time.
struct RetryRules {
    static RetryRules of(const Policy &policy, const Request &request);

    Policy policy;
    QList<int> statuses;
    /// Further statuses that are retried if they come with a Retry-After.
    QList<int> hintedStatuses;
    QList<FailureKind> failures;
    /// The method, and not the policy's `on`, is why some outcomes are missing.
    bool isHeldBack = false;
    /// The parts of the policy that generated retry loops lack, as `key=value`.
    QStringList lostKeys;

    bool retries() const { return !statuses.isEmpty() || !hintedStatuses.isEmpty() || !failures.isEmpty(); }
    bool heedsHints() const { return retries() && policy.hintMode != HintMode::Ignore; }
};

} // namespace redial
