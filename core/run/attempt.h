#pragma once

#include "core/checks/check.h"
#include "core/http/transport.h"
#include "core/retry/machine.h"

namespace redial {

/// The heavy part of an attempt, which a long run lets go of.
struct AttemptDetails {
    /// The request, and one more for each redirect that was followed. Never empty.
    QList<Hop> hops;
    /// The time spent holding back redirects that came with a Retry-After.
    Duration heldBack{};
    QList<CheckResult> checks;
};

/// One try. Times count from the start of the run.
struct Attempt {
    /// From 1.
    qint64 number = 0;
    Duration start{};
    Duration end{};
    Outcome outcome;
    bool reusedConnection = false;
    /// The user asked for it: by cutting a wait short, or by overruling a stop.
    bool startedEarly = false;
    /// Empty while the attempt is in flight.
    std::optional<Decision> decision;
    /// Null once the record has let go of them.
    std::shared_ptr<const AttemptDetails> details;

    Duration duration() const { return end - start; }
    /// The wait that was begun after it.
    std::optional<Duration> wait() const
    {
        return decision && !decision->stop ? std::optional(decision->wait) : std::nullopt;
    }
    /// The last hop, which gave the outcome. Null without details.
    const Hop *hop() const { return details ? &details->hops.last() : nullptr; }
};

} // namespace redial
