#include "core/simulation/model.h"

#include <cmath>

namespace redial {
namespace {

using Unit = Parameter::Unit;

constexpr double LongestPhase = 6 * 3600;

constexpr auto Parameters = std::to_array<Parameter>({
    {u"clients", &Model::clients, Unit::Count, 1, 2e6, u"Each makes one call"},
    {u"runs", &Model::runs, Unit::Count, 1, 1e5, u"Repeats with other draws, for means and intervals"},
    {u"spread", &Model::spread, Unit::Seconds, 0, LongestPhase, u"Clients arrive at random over this time"},
    {u"latency", &Model::latency, Unit::Seconds, 0, 60, u"What an answer takes; in contention, each trip"},
    {u"failure-rate", &Model::failureRate, Unit::Percent, 0, 100, u"The chance that a request gets a 503"},
    {u"outage", &Model::outage, Unit::Seconds, 0, LongestPhase, u"The server answers 503 for this long"},
    {u"capacity", &Model::capacity, Unit::Count, 1, 1e7, u"Requests a second that the server takes"},
    {u"window", &Model::window, Unit::Seconds, 1, 60, u"The limiter counts in windows of this length"},
    {u"workers", &Model::workers, Unit::Count, 1, 1e5, u"Requests that are worked on at once"},
    {u"service", &Model::service, Unit::Seconds, 1e-4, 60, u"The mean work of a request"},
    {u"queue", &Model::queue, Unit::Count, 0, 1e7, u"Requests that can wait; any more get a 503"},
    {u"spike", &Model::spike, Unit::Factor, 1, 100, u"Times the usual arrivals"},
    {u"spike-at", &Model::spikeAt, Unit::Seconds, 0, LongestPhase, u"When the spike starts"},
    {u"spike-for", &Model::spikeFor, Unit::Seconds, 0, LongestPhase, u"How long it lasts"},
    {u"layers", &Model::layers, Unit::Count, 1, 6, u"Callers in the chain that retry, the client included"},
});

Result<double> parseInUnit(QStringView text, Unit unit)
{
    std::optional<double> value;
    switch (unit) {
    case Unit::Seconds: {
        const Result<Duration> time = parseDuration(text);
        return time.transform(toSeconds);
    }
    case Unit::Count:
        if (const std::optional<qint64> count = parseCount(text))
            return static_cast<double>(*count);
        return std::unexpected(Diagnostic{"needs a whole number, such as 100"});
    case Unit::Percent:
        value = text.endsWith(u'%') ? parseDecimal(text.chopped(1)) : std::nullopt;
        return value ? Result<double>(*value) : std::unexpected(Diagnostic{"needs a share, such as 30%"});
    case Unit::Factor: break;
    }
    value = parseDecimal(text);
    return value ? Result<double>(*value) : std::unexpected(Diagnostic{"needs a number, such as 2 or 1.5"});
}

} // namespace

std::optional<double> Model::requestsPerSecond() const
{
    if (kind == ModelKind::Overload)
        return workers / service;
    return kind == ModelKind::Outage || kind == ModelKind::RateLimit ? std::optional(capacity) : std::nullopt;
}

std::optional<std::pair<double, double>> Model::trouble() const
{
    if (outage > 0)
        return std::pair(0.0, outage);
    if (spike > 1 && spikeFor > 0 && spikeAt < spread)
        return std::pair(spikeAt, std::min(spikeAt + spikeFor, spread));
    return std::nullopt;
}

Result<double> Parameter::parse(QStringView typed) const
{
    Result<double> value = parseInUnit(typed.trimmed(), unit);
    if (!value)
        return std::unexpected(Diagnostic{u"%1 %2"_s.arg(name, value.error().message)});
    if (*value > most)
        return std::unexpected(Diagnostic{u"%1 is over the limit of %2"_s.arg(
            name, unit == Unit::Count ? groupedNumber(std::llround(most)) : text(most))});
    if (*value < least)
        return std::unexpected(Diagnostic{u"%1 must be at least %2"_s.arg(name, text(least))});
    return value;
}

QString Parameter::text(double value) const
{
    switch (unit) {
    case Unit::Seconds: return durationText(fromSeconds(value));
    case Unit::Count: return QString::number(std::llround(value));
    case Unit::Percent: return decimalText(value) + u'%';
    case Unit::Factor: break;
    }
    return decimalText(value);
}

Result<const Parameter *> ModelScenario::parameter(QStringView wanted) const
{
    if (!parameters.contains(wanted, Qt::CaseInsensitive))
        return std::unexpected(Diagnostic{
            u"%1 has no setting \"%2\"; %3"_s.arg(name, excerpt(wanted), suggestion(wanted, parameters))});
    return &*std::ranges::find_if(Parameters,
                                  [wanted](const Parameter &one) { return sameWord(one.name, wanted); });
}

std::span<const ModelScenario> modelScenarios()
{
    static const std::array<ModelScenario, 6> scenarios{{
        {u"flaky",
         "Each request fails by chance, whatever the others do.",
         {.kind = ModelKind::Flaky, .spread = 10},
         {"clients", "spread", "failure-rate", "latency", "runs"},
         {"none", "fixed attempts=2", "exponential attempts=4"}},
        {u"outage",
         "The server is down, and then back with limited capacity: the thundering herd.",
         {.kind = ModelKind::Outage, .outage = 10, .capacity = 200},
         {"clients", "spread", "outage", "capacity", "latency", "runs"},
         {"exponential attempts=10 jitter=none", "exponential attempts=10 jitter=full",
          "fixed attempts=20 jitter=equal"}},
        {u"overload",
         "A short spike fills the queue, and the server works on for clients that have given up.",
         {.kind = ModelKind::Overload, .clients = 9000, .spread = 120, .spike = 3},
         {"clients", "spread", "workers", "service", "queue", "spike", "spike-at", "spike-for", "runs"},
         {"exponential timeout=1s", "exponential timeout=1s budget=ratio:10%",
          "exponential timeout=1s breaker=20 breaker-wait=3s"}},
        {u"rate-limit",
         "All clients share one limiter, which answers 429 with Retry-After.",
         {.kind = ModelKind::RateLimit, .clients = 500, .spread = 2, .capacity = 50, .window = 2},
         {"clients", "spread", "capacity", "window", "latency", "runs"},
         {"fixed attempts=10 delay=100ms retry-after=ignore", "fixed attempts=10 delay=100ms",
          "exponential attempts=10"}},
        {u"layers",
         "Each service in a chain retries the next, and the last one fails.",
         {.kind = ModelKind::Layers, .spread = 10, .failureRate = 100, .layers = 3},
         {"clients", "spread", "layers", "failure-rate", "latency", "runs"},
         {"fixed attempts=3 delay=100ms", "fixed attempts=3 delay=100ms budget=ratio:10%", "none"}},
        {u"contention",
         "All clients update one record, and a write with a stale version is refused.",
         {.kind = ModelKind::Contention, .clients = 100, .runs = 100, .latency = 0.01},
         {"clients", "latency", "runs"},
         {"exponential delay=10ms max-delay=2s jitter=none attempts=unlimited",
          "exponential delay=5ms max-delay=2s jitter=decorrelated attempts=unlimited",
          "exponential delay=10ms max-delay=2s jitter=equal attempts=unlimited",
          "exponential delay=10ms max-delay=2s jitter=full attempts=unlimited",
          "fixed delay=0 attempts=unlimited"}},
    }};
    return scenarios;
}

const ModelScenario &scenarioOf(ModelKind kind)
{
    return modelScenarios()[static_cast<std::size_t>(kind)];
}

Result<const ModelScenario *> findScenario(QStringView name)
{
    for (const ModelScenario &scenario : modelScenarios()) {
        if (sameWord(scenario.name, name))
            return &scenario;
    }
    return std::unexpected(Diagnostic{
        u"Unknown scenario \"%1\"; %2"_s.arg(excerpt(name), suggestion(name, namesOf(modelScenarios())))});
}

} // namespace redial
