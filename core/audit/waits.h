#pragma once

#include "core/lab/call.h"

#include <vector>

namespace redial {

/// From the end of an attempt to the start of the next. Empty if there is no next, or the two overlap.
std::optional<Duration> waitAfter(const Call &call, qsizetype attempt);

/// Whether the client came back sooner than the attempt's Retry-After allows.
bool cutsHintShort(const LabAttempt &attempt, Duration wait);

/// Whether the attempt after this one was the client's HTTP library's, which resends at once when a kept
/// connection dies, and not its retry policy's.
bool isResentByLibrary(const Call &call, qsizetype attempt);

/// A wait that tells of the client's own backoff.
struct OwnWait {
    /// From 0.
    qint64 retry = 0;
    Duration length{};
};

/// The first of those that no server's hint can have set, and that span no outage.
std::vector<OwnWait> ownWaitsOf(const Call &call);

/// "1 s, 2 s and 4 s"
QString describeWaits(const std::vector<OwnWait> &waits);

} // namespace redial
