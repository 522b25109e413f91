#pragma once

#include "core/retry/policy.h"

namespace redial {

struct Request;

/// A weakness of a policy.
struct Criticism {
    /// Such as "no-jitter".
    QString name;
    QString sentence;
};

QList<Criticism> critiqueOf(const Policy &policy);

/// Whether the policy sends this request again where that could apply it twice.
bool repeatsUnsafely(const Policy &policy, const Request &request);

} // namespace redial
