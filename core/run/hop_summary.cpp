#include "core/run/hop_summary.h"

#include "core/retry/explain.h"

namespace redial {
namespace {

QList<Hop> hopsOfAttempt(const Attempt &attempt)
{
    return attempt.details ? attempt.details->hops : QList<Hop>();
}

QString hopResult(const Hop &hop)
{
    if (hop.response)
        return QString::number(hop.response->status);
    if (!hop.failure)
        return "waiting";
    return hop.sent ? nameOf(FailureNames, hop.failure->kind) : u"not sent"_s;
}

QString hopLabel(const Hop &hop)
{
    if (!hop.asksForToken())
        return hopResult(hop);
    return hop.response && hop.response->status >= 300 ? u"token %1"_s.arg(hop.response->status) : u"token"_s;
}

} // namespace

QString reasonFor(const Hop &hop)
{
    switch (hop.cause) {
    case HopCause::Attempt: break;
    case HopCause::Redirect: return "Redirected";
    case HopCause::Challenge: return "Again, to answer the Digest challenge";
    case HopCause::StaleNonce: return "Again, as the Digest nonce was stale";
    case HopCause::NewToken: return "Again, with a new token";
    case HopCause::TokenMissing: return "For a token, as there was none";
    case HopCause::TokenExpired: return "For a token, as the last had expired";
    case HopCause::TokenRejected: return "For a token, as the last was rejected";
    }
    return {};
}

QString describeHop(const Hop &hop)
{
    return u"%1 %2 → %3"_s.arg(QString::fromLatin1(hop.request.method),
                               hop.request.url.toString(QUrl::FullyEncoded | QUrl::RemoveQuery),
                               hopResult(hop));
}

QStringList describeHops(const Attempt &attempt)
{
    const QList<Hop> hops = hopsOfAttempt(attempt);
    QStringList lines;
    for (const Hop &hop : hops.size() > 1 ? hops : QList<Hop>()) {
        const QString reason = reasonFor(hop);
        lines.append(reason.isEmpty() ? describeHop(hop) : u"%1: %2"_s.arg(reason, describeHop(hop)));
    }
    return lines;
}

QString describeDetours(const Attempt &attempt)
{
    const QList<Hop> hops = hopsOfAttempt(attempt);
    const auto count = [&hops](HopCause cause) { return std::ranges::count(hops, cause, &Hop::cause); };
    QStringList steps;
    const auto add = [&steps](qint64 times, QStringView noun) {
        if (times > 0)
            steps.append(counted(times, noun));
    };
    add(std::ranges::count_if(hops, &Hop::asksForToken), u"token request");
    add(count(HopCause::NewToken), u"rejected token");
    add(count(HopCause::Challenge) + count(HopCause::StaleNonce), u"Digest challenge");
    add(count(HopCause::Redirect), u"redirect");
    if (steps.isEmpty())
        return {};
    const QString last = steps.takeLast();
    return steps.isEmpty() ? u" after %1"_s.arg(last) : u" after %1 and %2"_s.arg(steps.join(u", "), last);
}

QString detourLabel(const Attempt &attempt)
{
    const QList<Hop> hops = hopsOfAttempt(attempt);
    QStringList steps;
    for (qsizetype i = 0; i + 1 < hops.size(); ++i) {
        // The first of a chain of redirects stands for them all.
        const bool midChain = hops[i].cause == HopCause::Redirect && hops[i + 1].cause == HopCause::Redirect;
        if (!midChain)
            steps.append(hopLabel(hops[i]));
    }
    return (steps << checkedLabel(attempt.outcome)).join(u" → ");
}

} // namespace redial
