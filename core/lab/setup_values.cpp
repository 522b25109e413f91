#include "core/lab/setup_values.h"

#include "core/base/names.h"
#include "core/http/request_spec.h"
#include "core/http/url.h"

namespace redial {
namespace {

constexpr qint64 LargestQuota = 1'000'000'000;

Result<Duration> timeIn(Word word, QStringView what)
{
    const Result<Duration> time = parseDuration(word.text);
    return time ? time : std::unexpected(word.problem(u"%1 %2"_s.arg(what, time.error().message)));
}

Result<qint64> quotaIn(Word word)
{
    const qint64 count = parseCount(word.text).value_or(0);
    if (count < 1 || count > LargestQuota)
        return std::unexpected(
            word.problem(u"Give a number of requests from 1 to %1"_s.arg(groupedNumber(LargestQuota))));
    return count;
}

std::optional<Diagnostic> readRate(RateLimit &limit, Word word)
{
    const qsizetype slash = word.text.indexOf(u'/');
    const Result<qint64> quota = quotaIn(word.first(slash));
    if (!quota)
        return quota.error();
    // `5/s` is `5/1s`.
    const Word per = word.from(slash + 1);
    const Result<Duration> unit = parseDuration(u"1"_s + per.text.toString());
    const Result<Duration> period = unit && per.text.front().isLetter() ? unit : timeIn(per, u"The period");
    if (!period)
        return period.error();
    if (*period < std::chrono::milliseconds(1))
        return per.problem("The period must be at least 1ms");
    limit.quota = *quota;
    limit.period = *period;
    return std::nullopt;
}

} // namespace

Result<RateLimit> parseRateLimit(const QString &text)
{
    constexpr auto Kinds = std::to_array<Named<RateLimit::Kind>>(
        {{RateLimit::Kind::TokenBucket, u"bucket"}, {RateLimit::Kind::FixedWindow, u"window"}});
    const QString usage = u"write a limit as bucket 5/1s burst=10, or as window 100/1m"_s;
    RateLimit limit{.quota = 0, .burst = 0};
    for (const Word &word : splitWords({text})) {
        if (const std::optional<RateLimit::Kind> kind = valueOf(Kinds, word.text)) {
            limit.kind = *kind;
        } else if (word.text.startsWith(u"burst=", Qt::CaseInsensitive)) {
            const Result<qint64> burst = quotaIn(word.from(6));
            if (!burst)
                return std::unexpected(burst.error());
            limit.burst = *burst;
        } else if (!word.text.contains(u'/') || limit.quota > 0) {
            return std::unexpected(
                word.problem(u"\"%1\" has no place here; %2"_s.arg(excerpt(word.text), usage)));
        } else if (const std::optional<Diagnostic> problem = readRate(limit, word)) {
            return std::unexpected(*problem);
        }
    }
    if (limit.quota == 0)
        return std::unexpected(Diagnostic{u"The rate is missing; "_s + usage});
    if (limit.burst > 0 && limit.kind == RateLimit::Kind::FixedWindow)
        return std::unexpected(Diagnostic{u"Only a bucket has a burst; "_s + usage});
    limit.burst = limit.burst > 0 ? limit.burst : limit.quota;
    return limit;
}

Result<QList<RandomFault>> parseRandomFaults(const QString &text)
{
    QList<RandomFault> faults;
    double total = 0;
    for (const Word &item : splitItems({text})) {
        const qsizetype sign = item.text.indexOf(u'%');
        const std::optional<double> percent =
            sign < 0 ? std::nullopt : parseDecimal(item.text.first(sign).trimmed());
        if (!percent)
            return std::unexpected(item.problem("Write a chance and a step, as in 10% 503, 5% reset"));
        total += *percent;
        if (total > 100.000001)
            return std::unexpected(item.first(sign + 1).problem("The chances add up to over 100%"));
        const Word rest = item.from(sign + 1).trimmed();
        const Result<FaultStep> step = rest.text.isEmpty()
                                           ? FaultStep{.status = 503}
                                           : FaultScript::parseStep(rest, FaultScript::Use::Server);
        if (!step)
            return std::unexpected(step.error());
        if (step->repeats > 1)
            return std::unexpected(rest.problem("A random fault cannot be repeated; raise its chance"));
        faults.append({*percent / 100, *step});
    }
    return faults;
}

Result<std::pair<Duration, Duration>> parseLatency(const QString &text)
{
    const Word whole{text};
    const qsizetype dots = text.indexOf(u"..");
    if (dots < 0 && text.indexOf(u'-') > 0)
        return std::unexpected(whole.problem("Write a range with two dots, as in 20ms..200ms"));
    const Result<Duration> least =
        timeIn(dots < 0 ? whole.trimmed() : whole.first(dots).trimmed(), u"latency");
    const Result<Duration> most = dots < 0 ? least : timeIn(whole.from(dots + 2).trimmed(), u"latency");
    if (!least || !most)
        return std::unexpected(least ? most.error() : least.error());
    if (*least > *most)
        return std::unexpected(whole.problem("The shorter time comes first, as in 20ms..200ms"));
    return std::pair(*least, *most);
}

Result<Outage> parseOutage(const QString &text)
{
    const QStringList names{"after", "for", "every"};
    QMap<QString, Duration> times;
    for (const Word &word : splitWords({text})) {
        const qsizetype equals = word.text.indexOf(u'=');
        const QString name = equals < 0 ? u"for"_s : word.text.first(equals).toString().toLower();
        if (!names.contains(name))
            return std::unexpected(
                word.problem(u"Unknown key \"%1\"; %2"_s.arg(excerpt(name), suggestion(name, names))));
        if (times.contains(name) || (equals < 0 && word.text.front().isLetter()))
            return std::unexpected(word.problem("Write an outage as 5s, or as after=10s for=5s every=1m"));
        const Result<Duration> time = timeIn(word.from(equals + 1), name);
        if (!time)
            return std::unexpected(time.error());
        times.insert(name, *time);
    }
    Outage outage{times.value("after"), times.value("for")};
    if (outage.length == Duration::zero())
        return std::unexpected(Diagnostic{"An outage needs a length, as in for=5s"});
    if (times.contains("every"))
        outage.every = times["every"];
    if (outage.every && *outage.every < outage.length + std::chrono::milliseconds(10))
        return std::unexpected(Diagnostic{"every must be longer than for, or the lab would never be up"});
    return outage;
}

Result<LabRoute> parseRouteMatch(const QString &text)
{
    const QList<Word> words = splitWords({text});
    if (words.isEmpty() || words.size() > 2
        || !(words.last().text.startsWith(u'/') || words.last().text == u"*"))
        return std::unexpected(
            Diagnostic{"A route is a path, with a method before it if you like: POST /orders/*"});
    if (words.last().text.contains(u'?'))
        return std::unexpected(words.last().problem("A route matches only the path; leave out the query"));
    if (words.last().text.contains(u'{') || words.last().text.contains(u"/:"))
        return std::unexpected(
            words.last().problem("Write * for a part of the path that varies, as in /orders/*"));
    LabRoute route{.path = encodeStrays(words.last().text.toUtf8()).split('*')};
    if (words.size() == 2 && words.first().text != u"*") {
        const Result<QByteArray> method = parseMethod(words.first().text.toString());
        if (!method)
            return std::unexpected(words.first().problem(method.error().message));
        route.method = *method;
    }
    return route;
}

} // namespace redial
