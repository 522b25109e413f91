#include "core/lab/setup_keys.h"

#include "core/base/names.h"
#include "core/http/request_spec.h"
#include "core/http/url.h"
#include "core/lab/setup_values.h"

#include <QDir>

namespace redial {

struct SetupKey::Target {
    LabRules rules;
    LabRoute route;
    RequestSpec upstream;
};

namespace {

using Target = SetupKey::Target;
using KeyProblem = std::optional<Diagnostic>;

template <typename Value, typename Into>
KeyProblem assign(const Result<Value> &parsed, Into &&into)
{
    if (!parsed)
        return parsed.error();
    std::forward<Into>(into) = *parsed;
    return std::nullopt;
}

Result<qint64> countWithin(const QString &text, qint64 least, qint64 most)
{
    const qint64 count = parseCount(text).value_or(-1);
    if (count < least || count > most)
        return std::unexpected(
            Word{text}.problem(u"Give a whole number from %1 to %2"_s.arg(least).arg(most)));
    return count;
}

KeyProblem readUpstream(Target &target, const QString &text)
{
    const Result<QUrl> url = parseUrl(text);
    if (!url)
        return Diagnostic{u"The URL "_s + url.error().message};
    if (url->hasQuery() || !url->userInfo().isEmpty())
        return Diagnostic{"The upstream has no query or password; its clients send their own"};
    target.upstream.url = text;
    return std::nullopt;
}

KeyProblem readPort(Target &target, const QString &text)
{
    const Result<qint64> port = countWithin(text, 0, 65535);
    target.rules.port = port ? static_cast<quint16>(*port) : 0;
    return port ? std::nullopt : KeyProblem(port.error());
}

KeyProblem readInsecure(Target &target, const QString &text)
{
    target.upstream.verifyTls = !sameWord(text, u"true");
    if (target.upstream.verifyTls && !sameWord(text, u"false"))
        return Word{text}.problem("Write true or false");
    return std::nullopt;
}

constexpr auto SetupKeys = std::to_array<SetupKey>({
    {u"script", SetupKey::Scope::Route, SetupKey::Form::Text, u"Script", u"503*2, 429 retry-after:2, 200",
     u"The steps that each call meets. Default: 200.",
     [](Target &to, const QString &text) {
         return assign(FaultScript::parse(text, FaultScript::Use::Server), to.route.script);
     }},
    {u"random", SetupKey::Scope::Route, SetupKey::Form::Text, u"Random faults", u"10% 503, 5% reset",
     u"Steps that come by chance, ahead of the script.",
     [](Target &to, const QString &text) { return assign(parseRandomFaults(text), to.route.randomFaults); }},
    {u"latency", SetupKey::Scope::Route, SetupKey::Form::Text, u"Latency", u"20ms..200ms",
     u"A delay before each answer, or a range to draw one from.",
     [](Target &to, const QString &text) {
         return assign(parseLatency(text), std::tie(to.route.leastLatency, to.route.mostLatency));
     }},
    {u"limit", SetupKey::Scope::Route, SetupKey::Form::Text, u"Rate limit", u"bucket 5/1s burst=10",
     u"A token bucket, or a fixed window such as window 100/1m.",
     [](Target &to, const QString &text) { return assign(parseRateLimit(text), to.route.limit); }},
    {u"port", SetupKey::Scope::Lab, SetupKey::Form::Text, u"Port", u"8089",
     u"The port to listen on. 0 picks a free one.", readPort},
    {u"upstream", SetupKey::Scope::Lab, SetupKey::Form::Text, u"Upstream", u"https://api.example.com",
     u"A real API, to which successful steps are forwarded.", readUpstream},
    {u"cacert", SetupKey::Scope::Lab, SetupKey::Form::Path, u"CA certificates", u"ca.pem",
     u"PEM certificates to trust for the upstream, in place of the system's.",
     [](Target &to, const QString &text) {
         to.upstream.authoritiesPath = text;
         return KeyProblem();
     }},
    {u"insecure", SetupKey::Scope::Lab, SetupKey::Form::Switch,
     u"Skip verification of the upstream's certificate", u"", u"Do not verify the upstream's certificate.",
     readInsecure},
    {u"outage", SetupKey::Scope::Lab, SetupKey::Form::Text, u"Outage", u"after=10s for=5s every=1m",
     u"A time in which connections are refused.",
     [](Target &to, const QString &text) { return assign(parseOutage(text), to.rules.outage); }},
    {u"seed", SetupKey::Scope::Lab, SetupKey::Form::Text, u"Seed", u"42",
     u"Fixes the random faults and latency.",
     [](Target &to, const QString &text) {
         return assign(countWithin(text, 0, std::numeric_limits<qint64>::max() - 1), to.rules.seed);
     }},
    {u"most-attempts", SetupKey::Scope::Lab, SetupKey::Form::Text, u"Most attempts", u"20",
     u"A call with more is reported as unbounded.",
     [](Target &to, const QString &text) {
         return assign(countWithin(text, 1, 1'000'000'000), to.rules.mostAttempts);
     }},
});

KeyProblem readEntry(Target &target, const SetupSection::Entry &entry, bool isInRoute)
{
    const auto *const key = std::ranges::find(SetupKeys, entry.key, &SetupKey::name);
    if (key == SetupKeys.end())
        return Diagnostic{
            u"Unknown key \"%1\"; %2"_s.arg(excerpt(entry.key), suggestion(entry.key, namesOf(SetupKeys)))};
    if (isInRoute && key->scope == SetupKey::Scope::Lab)
        return Diagnostic{u"%1 is for the whole lab; move it above the first route"_s.arg(entry.key)};
    return key->read(target, entry.value);
}

std::optional<SetupProblem> connectUpstream(Target &target, const SetupSection &top, const QString &folder)
{
    RequestSpec &spec = target.upstream;
    if (spec.url.isEmpty())
        return std::nullopt;
    if (!spec.authoritiesPath.isEmpty())
        spec.authoritiesPath = QDir(folder).filePath(spec.authoritiesPath);
    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request) {
        const SetupSection::Entry *cacert =
            request.error().part == RequestPart::Tls ? top.find(u"cacert") : nullptr;
        const SetupSection::Entry &entry = cacert ? *cacert : *top.find(u"upstream");
        return SetupProblem{entry.line, 0, entry.key, {request.error().diagnostic.message}};
    }
    target.rules.upstream =
        std::make_shared<Upstream>(Upstream{request->url, request->tls, request->proxies});
    return std::nullopt;
}

} // namespace

std::span<const SetupKey> setupKeys()
{
    return SetupKeys;
}

Result<LabRules, SetupProblem> compileSetup(const QList<SetupSection> &sections, const QString &folder)
{
    Target target;
    for (qsizetype index = 0; index < sections.size(); ++index) {
        const SetupSection &section = sections[index];
        if (const KeyProblem problem =
                index > 0 ? assign(parseRouteMatch(section.match), target.route) : std::nullopt)
            return std::unexpected(SetupProblem{section.line, index, {}, *problem});
        for (const SetupSection::Entry &entry : section.entries) {
            if (const KeyProblem problem = readEntry(target, entry, index > 0))
                return std::unexpected(SetupProblem{entry.line, index, entry.key, *problem});
        }
        if (index == 0)
            target.rules.routes = {target.route};
        else
            target.rules.routes.insert(index - 1, target.route);
    }
    if (const std::optional<SetupProblem> problem = connectUpstream(target, sections.first(), folder))
        return std::unexpected(*problem);
    return target.rules;
}

Result<LabRules, SetupProblem> compileSetup(const SetupText &text, const QString &folder)
{
    return text.problem() ? std::unexpected(*text.problem()) : compileSetup(text.sections(), folder);
}

} // namespace redial
