#pragma once

#include "core/audit/waits.h"

namespace redial {

/// What a call's waits say of its client's backoff.
struct Inference {
    enum class Kind {
        Unknown,
        Immediate,
        /// The waits fit a schedule with no jitter.
        Exact,
        /// They are jittered, and the policy is only the likeliest.
        Estimate,
    };

    Kind kind = Kind::Unknown;
    /// "exponential, 1 s x 2, no jitter", or why nothing can be said.
    QString description;
    /// Policy text. Empty if the kind is unknown.
    QString policy;
};

Inference inferBackoff(const Call &call);

} // namespace redial
