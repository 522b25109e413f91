#pragma once

#include "core/checks/check.h"
#include "core/http/transport.h"
#include "core/retry/machine.h"

namespace redial {

/// The heavy part of an attempt, which a long run lets go of.
struct AttemptDetails {
    /// The request, and one more for each redirect, resend after a 401 and token request. Never empty.
    /// The last is always the user's request: unsent, for as long as it lacks its credentials.
    QList<Hop> hops;
    /// The time spent holding back redirects that came with a Retry-After.
    Duration heldBack{};
    QList<CheckResult> checks;
    /// The time spent getting credentials: on token requests, in the browser, and hashing a body.
    Duration authenticating{};
    /// A clause in lower case: what the credentials wait for, or in the end why a 401 was left as the answer.
    QString authNote;
    /// The secret values that the hops' URLs, headers and bodies may hold, in requests and responses.
    QStringList credentials;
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
