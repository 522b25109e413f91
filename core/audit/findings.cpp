#include "core/audit/findings.h"

#include "core/audit/call_text.h"
#include "core/http/request.h"
#include "core/http/response.h"
#include "core/lab/request_reader.h"
#include "core/retry/machine.h"

namespace redial {
namespace {

using Evidence = std::optional<QString>;

/// An attempt and the one after it.
struct Repeat {
    const Call &call;
    qsizetype index;

    const LabAttempt &before() const { return call.attempts[index]; }
    const LabAttempt &after() const { return call.attempts[index + 1]; }
    QString first() const { return u"#%1"_s.arg(index + 1); }
    QString second() const { return u"#%1"_s.arg(index + 2); }
    /// 0 unless the client was given a whole answer.
    int status() const { return before().failure == FailureKind::None ? before().status : 0; }
    QString ending() const
    {
        return status() != 0 ? u"got %1"_s.arg(status())
                             : u"got no whole answer (%1)"_s.arg(labelOf(before()));
    }

    /// As far as its client can know, which is all that the client can go by.
    bool mayHaveBeenApplied() const
    {
        const bool wasRejected =
            status() >= 400 && status() < 500 && before().cause != AnswerCause::KeyInProgress;
        const Outcome outcome{
            .status = status(), .repeatability = Repeatability::Unsafe, .hint = before().hint};
        return !isIdempotent(call.method) && outcome.mayHaveBeenApplied() && !wasRejected;
    }
};

QString consequenceOf(const Call &call)
{
    if (call.effects > 1)
        return u" It took effect %1 times."_s.arg(groupedNumber(call.effects));
    return call.forwardedWrites > 1
               ? u" It was sent to the server %1 times."_s.arg(groupedNumber(call.forwardedWrites))
               : QString();
}

Evidence unsafeRepeat(const Repeat &repeat)
{
    if (repeat.before().key != 0 || !repeat.mayHaveBeenApplied())
        return std::nullopt;
    return u"%1 had no Idempotency-Key and %2, so it may have been applied, and %3 sent it again.%4"_s.arg(
        repeat.first(), repeat.ending(), repeat.second(), consequenceOf(repeat.call));
}

Evidence repeatedEffect(const Repeat &repeat)
{
    return repeat.before().isEffect ? unsafeRepeat(repeat) : std::nullopt;
}

Evidence keyChanged(const Repeat &repeat)
{
    const size_t key = repeat.before().key;
    // After a rejection, some APIs want a new key.
    const bool wasRefusedForGood = repeat.status() / 100 == 4 && repeat.status() != 408
                                   && repeat.status() != 409 && repeat.status() != 429;
    if (key == 0 || key == repeat.after().key || !isWrite(repeat.call.method) || wasRefusedForGood)
        return std::nullopt;
    return u"%1 %2, and %3 came with %4 Idempotency-Key, so the server cannot tell that it is a repeat.%5"_s
        .arg(repeat.first(), repeat.ending(), repeat.second(), repeat.after().key == 0 ? u"no" : u"another",
             consequenceOf(repeat.call));
}

Evidence retryAfterIgnored(const Repeat &repeat)
{
    const std::optional<Duration> wait = waitAfter(repeat.call, repeat.index);
    if (!wait || !cutsHintShort(repeat.before(), *wait))
        return std::nullopt;
    return u"%1 %2 and was told to wait %3, but %4 came after %5."_s.arg(
        repeat.first(), repeat.ending(), describeDuration(repeat.before().hint.wait), repeat.second(),
        describeDuration(*wait));
}

Evidence retriedPermanentError(const Repeat &repeat)
{
    constexpr std::array Passing{408, 409, 417, 421, 423, 425, 429};
    constexpr std::array Challenges{401, 403, 407};
    const int status = repeat.status();
    const bool isPermanent =
        (status / 100 == 4 && !std::ranges::contains(Passing, status)) || status == 501 || status == 505;
    const bool isAnswered = std::ranges::contains(Challenges, status)
                            && repeat.before().credentials != repeat.after().credentials;
    const bool hasNewKey =
        repeat.before().cause == AnswerCause::KeyReused && repeat.before().key != repeat.after().key;
    if (!isPermanent || isAnswered || hasNewKey || repeat.before().hint.isPresent())
        return std::nullopt;
    return u"%1 got %2, and %3 sent the same request again."_s.arg(repeat.first(), describeStatus(status),
                                                                   repeat.second());
}

Evidence firstEvidence(const Call &call, Evidence (*judge)(const Repeat &), bool mayBeMixed = false)
{
    for (qsizetype index = 0; index + 1 < call.attempts.size(); ++index) {
        // Of a mixed call, a request is surely a repeat only if the same had just failed on its connection.
        const bool isSure = !call.isMixed || (mayBeMixed && call.attempts[index + 1].followsOwnFailure);
        if (Evidence evidence = isSure ? judge({call, index}) : std::nullopt)
            return evidence;
    }
    return std::nullopt;
}

} // namespace

QString fixFor(AuditRule rule)
{
    switch (rule) {
    case AuditRule::UnsafeRepeat:
        return u"Send an Idempotency-Key, the same on every attempt; or do not repeat this write."_s;
    case AuditRule::KeyChanged: return u"Make the key once for each operation, outside the retry loop."_s;
    case AuditRule::RetryAfterIgnored:
        return u"Wait for the longer of Retry-After and your backoff, or give up if that is too long."_s;
    case AuditRule::RetriedPermanentError:
        return u"Retry only what can pass: timeouts, lost connections, 408, 429, 500, 502, 503 and 504."_s;
    case AuditRule::Unbounded: return u"Stop after a few attempts, or at a deadline."_s;
    case AuditRule::NoBackoff:
        return u"Wait between attempts, and longer each time, so that the server can recover."_s;
    case AuditRule::NoJitter: break;
    }
    return u"Make each wait partly random, so that clients that fail together do not return together."_s;
}

QList<Finding> findingsIn(const Call &call, const Inference &backoff, qint64 mostAttempts)
{
    QList<Finding> findings;
    const auto add = [&](AuditRule rule, const Evidence &evidence) {
        if (evidence)
            findings.append({rule, call.id, titleOf(call), *evidence});
    };
    // The repeat that did harm says more than the first that could have.
    const Evidence harm = firstEvidence(call, repeatedEffect, true);
    add(AuditRule::UnsafeRepeat, harm ? harm : firstEvidence(call, unsafeRepeat, true));
    add(AuditRule::KeyChanged, firstEvidence(call, keyChanged));
    add(AuditRule::RetryAfterIgnored, firstEvidence(call, retryAfterIgnored));
    add(AuditRule::RetriedPermanentError, firstEvidence(call, retriedPermanentError));
    if (call.attemptCount > mostAttempts && !call.isMixed) {
        add(AuditRule::Unbounded,
            u"It made %1 in %2, where the lab takes over %3 for no limit."_s.arg(
                counted(call.attemptCount, u"attempt"),
                describeDuration(call.latest - call.attempts.first().start), groupedNumber(mostAttempts)));
    }
    if (backoff.kind == Inference::Kind::Immediate)
        add(AuditRule::NoBackoff, u"It came back after %1."_s.arg(describeWaits(ownWaitsOf(call))));
    if (backoff.kind == Inference::Kind::Exact)
        add(AuditRule::NoJitter,
            u"Its waits of %1 fit a schedule exactly: %2."_s.arg(describeWaits(ownWaitsOf(call)),
                                                                 backoff.description.section(u',', 0, -2)));
    return findings;
}

} // namespace redial
