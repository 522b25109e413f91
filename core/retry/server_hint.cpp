#include "core/retry/server_hint.h"

#include "core/http/http_date.h"

namespace redial {
namespace {

using Wait = std::optional<Duration>;

/// The present by the server's clock. Ours is finer than the Date header, so it is used while it is within
/// the second that the header names.
QDateTime serverNow(const Headers &headers, const QDateTime &now)
{
    constexpr qint64 AgreementMs = 1000;
    const std::optional<QDateTime> date = parseHttpDate(headers.value("Date").value_or(""), now);
    const bool agrees = !date || (*date <= now && date->msecsTo(now) < AgreementMs);
    return agrees ? now : *date;
}

/// A field that was sent twice arrives as a list, of which the largest counts.
std::optional<double> largestNumber(const QString &value)
{
    std::optional<double> largest;
    for (const Word &item : splitItems({value})) {
        const std::optional<double> number = parseDecimal(item.text);
        if (!number)
            return std::nullopt;
        largest = std::max(largest, number);
    }
    return largest;
}

/// Reads both drafts: `"burst";r=0;t=5, "day";r=90;t=8000` and `limit=10, remaining=0, reset=5`.
/// Of several quotas, the emptiest counts.
Wait rateLimitWait(const QString &value)
{
    std::optional<std::pair<double, Duration>> emptiest;
    for (const Word &item : splitItems({value})) {
        double remaining = 0;
        std::optional<double> reset;
        for (const QStringView parameter : item.text.split(u';')) {
            const qsizetype equals = parameter.indexOf(u'=');
            const QStringView name = parameter.left(std::max<qsizetype>(equals, 0)).trimmed();
            const std::optional<double> number = parseDecimal(parameter.sliced(equals + 1).trimmed());
            if (sameWord(name, u"t") || sameWord(name, u"reset"))
                reset = number;
            else if (sameWord(name, u"r"))
                remaining = number.value_or(0);
        }
        if (reset)
            emptiest = std::max(emptiest, std::optional(std::pair(-remaining, fromSeconds(*reset))));
    }
    return emptiest ? Wait(emptiest->second) : std::nullopt;
}

struct Reading {
    Duration wait{};
    bool isTime = false;
};

std::optional<Reading> readWait(HintHeader header, const QByteArray &value, const Headers &headers,
                                const QDateTime &now, int forms)
{
    const auto until = [&](double epochMs) {
        return Reading{
            fromMicroseconds((epochMs - static_cast<double>(serverNow(headers, now).toMSecsSinceEpoch()))
                             * 1e3),
            true};
    };
    const QString text = QString::fromLatin1(value);
    if (header == HintHeader::RateLimit) {
        const Wait wait = rateLimitWait(text);
        return wait ? std::optional(Reading{*wait}) : std::nullopt;
    }
    const bool isMilliseconds = header == HintHeader::RetryAfterMs || header == HintHeader::XMsRetryAfterMs
                                || header == HintHeader::XAmzRetryAfter;
    const std::optional<double> number = largestNumber(text);
    if (!number) {
        const std::optional<QDateTime> date =
            forms & HintSyntax::Date && !isMilliseconds ? parseHttpDate(value, now) : std::nullopt;
        return date ? std::optional(until(static_cast<double>(date->toMSecsSinceEpoch()))) : std::nullopt;
    }

    // APIs fill a reset header with a delay, with seconds since 1970 or with milliseconds since 1970.
    constexpr double EpochSecondsFrom = 1e9;
    constexpr double EpochMsFrom = 1e12;
    if (!isMilliseconds && *number >= EpochSecondsFrom
        && (header != HintHeader::RetryAfter || forms & HintSyntax::Epoch))
        return until(*number < EpochMsFrom ? *number * 1e3 : *number);
    if (!(forms & (text.contains(u'.') ? HintSyntax::Fraction : HintSyntax::Seconds)))
        return std::nullopt;
    return Reading{fromMicroseconds(*number * (isMilliseconds ? 1e3 : 1e6))};
}

} // namespace

ServerHint readServerHint(int status, const Headers &headers, const QDateTime &now, const HintSyntax &syntax)
{
    static const QList onAnyStatus{HintHeader::RetryAfterMs, HintHeader::RetryAfter};
    static const QList overQuota =
        onAnyStatus + QList{HintHeader::RateLimit, HintHeader::RateLimitReset, HintHeader::XRateLimitReset};
    const QList<HintHeader> &usual = status == 429 ? overQuota : onAnyStatus;

    ServerHint hint;
    if (syntax.statuses && !syntax.statuses->has(status))
        return hint;
    for (const HintHeader header : syntax.headers.isEmpty() ? usual : syntax.headers) {
        const std::optional<QByteArray> value = headers.value(nameOf(HintHeaderNames, header).toLatin1());
        if (!value)
            continue;
        if (const std::optional<Reading> reading = readWait(header, *value, headers, now, syntax.forms))
            return {reading->wait, header, hint.malformed,
                    reading->isTime && reading->wait == Duration::zero()};
        if (hint.malformed == HintHeader::None)
            hint.malformed = header;
    }
    return hint;
}

} // namespace redial
