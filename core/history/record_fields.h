#pragma once

// The stored form of a record, for reading and writing alike. Each type is a CBOR array of these fields in
// this order. A new field goes at the end: rows that lack it then read as its default, and no version
// changes.

#include "core/history/history_entry.h"

#include <tuple>

namespace redial::stored {

/// What a RunRecord is rebuilt from.
struct Outline {
    QString policy;
    Seed seed = 0;
    std::optional<StopReason> stop;
    Duration totalTime{};
    QList<Attempt> attempts;
    QList<CutBody> cuts;
};

inline auto fieldsOf(Outline &x)
{
    return std::tie(x.policy, x.seed, x.stop, x.totalTime, x.attempts, x.cuts);
}

inline auto fieldsOf(CutBody &x)
{
    return std::tie(x.body.attempt, x.body.isResponse, x.body.size, x.kept);
}

inline auto fieldsOf(Attempt &x)
{
    return std::tie(x.number, x.start, x.end, x.outcome, x.reusedConnection, x.startedEarly, x.decision,
                    x.details);
}

inline auto fieldsOf(Outcome &x)
{
    return std::tie(x.status, x.failure, x.sent, x.repeatability, x.checks.anyFailed, x.checks.untilFailed,
                    x.checks.statusUntilFailed, x.checks.statusExpected, x.hint.wait, x.hint.source,
                    x.hint.malformed, x.hint.isPast, x.isMethodListed, x.verdict);
}

inline auto fieldsOf(Decision &x)
{
    return std::tie(x.stop, x.hinted, x.wait, x.backoff.nominal, x.backoff.least, x.backoff.most,
                    x.backoff.drawn, x.backoff.capped);
}

inline auto fieldsOf(AttemptDetails &x)
{
    return std::tie(x.hops, x.heldBack, x.checks, x.authenticating, x.authNote);
}

inline auto fieldsOf(CheckResult &x)
{
    return std::tie(x.check, x.passed, x.actual);
}

inline auto fieldsOf(Hop &x)
{
    return std::tie(x.request, x.response, x.failure, x.phases, x.sent, x.reusedConnection, x.http2, x.peer,
                    x.proxy, x.cause);
}

inline auto fieldsOf(Request &x)
{
    return std::tie(x.method, x.url, x.headers, x.body.pieces, x.tls.verify, x.followRedirects);
}

inline auto fieldsOf(Response &x)
{
    return std::tie(x.status, x.headers, x.body);
}

inline auto fieldsOf(Header &x)
{
    return std::tie(x.name, x.value);
}

inline auto fieldsOf(FileSnapshot &x)
{
    return std::tie(x.path, x.size, x.modified);
}

inline auto fieldsOf(Failure &x)
{
    return std::tie(x.kind, x.message);
}

inline auto fieldsOf(Phases &x)
{
    return std::tie(x.setup, x.dns, x.connect, x.tls, x.waiting, x.download);
}

// Enums are stored by name, so that their order is free to change.

inline constexpr auto RepeatabilityNames = std::to_array<Named<Repeatability>>({
    {Repeatability::Idempotent, u"idempotent"},
    {Repeatability::Keyed, u"keyed"},
    {Repeatability::Unsafe, u"unsafe"},
});

template <typename Enum>
inline constexpr std::nullptr_t Names = nullptr;
template <>
inline constexpr auto Names<StopReason> = StopNames;
template <>
inline constexpr auto Names<FailureKind> = FailureNames;
template <>
inline constexpr auto Names<HintHeader> = HintHeaderNames;
template <>
inline constexpr auto Names<HopCause> = HopCauseNames;
template <>
inline constexpr auto Names<Repeatability> = RepeatabilityNames;

} // namespace redial::stored
