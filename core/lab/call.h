#pragma once

#include "core/base/random.h"
#include "core/http/fault_script.h"
#include "core/retry/server_hint.h"

namespace redial {

enum class CallId : qint64 { None };

/// Why the lab answered as it did.
enum class AnswerCause : std::uint8_t {
    Script,
    RandomFault,
    RateLimit,
    KeyInProgress,
    KeyReused,
    StoredAnswer,
    Upstream,
    UpstreamFailed,
};

/// One request as the lab saw it. Times are from the start of the log.
struct LabAttempt {
    /// When its first bytes came.
    Duration start{};
    /// When the lab had done with it, or its client left. Empty while it is in flight.
    std::optional<Duration> end;

    FaultAction action = FaultAction::Respond;
    AnswerCause cause = AnswerCause::Script;
    /// 0 if the client was given none.
    int status = 0;
    /// What the client met. Timeout: it left first.
    FailureKind failure = FailureKind::None;
    ServerHint hint;

    bool isEffect = false;
    bool wasForwarded = false;
    /// It was not its connection's first request.
    bool isOnKeptConnection = false;
    /// Its connection's last request was this same one, and failed.
    bool followsOwnFailure = false;
    /// The lab was down since the attempt before, so there may have been others that it never saw.
    bool followsOutage = false;
    /// Hashes, of which 0 means that it had none.
    size_t key = 0;
    size_t credentials = 0;

    bool succeeded() const { return end && failure == FailureKind::None && status < 400; }
};

/// The attempts of one client at one request. It is not masked.
struct Call {
    static constexpr qsizetype MostKept = 1000;

    CallId id = CallId::None;
    QByteArray method;
    /// Its start, if it is very long.
    QByteArray target;
    /// Of the first attempt, as many as fit in a few KiB.
    Headers headers;

    /// The first MostKept.
    QList<LabAttempt> attempts;
    qint64 attemptCount = 0;
    qint64 effects = 0;
    qint64 forwardedWrites = 0;
    /// The start of its latest attempt.
    Duration latest{};
    bool hasSucceeded = false;
    /// Other clients sent the same request at the same time, so some attempts may be theirs.
    bool isMixed = false;
    /// Grows with each change.
    qint64 revision = 0;
};

struct LabTotals {
    qint64 calls = 0;
    qint64 attempts = 0;
    qint64 effects = 0;
    qint64 forwardedWrites = 0;
    /// Requests that could not be read, which are in no call.
    qint64 rejected = 0;
};

/// The log at one moment.
struct LabSnapshot {
    /// In no order.
    QList<Call> calls;
    /// Those with retries that have left the log since the last snapshot.
    QList<Call> retired;
    LabTotals totals;
    Clock::time_point origin;
    /// If so, the lab knows nothing of effects.
    bool hasUpstream = false;
    qint64 mostAttempts = std::numeric_limits<qint64>::max();
    Seed seed = 0;
};

} // namespace redial
