#include "core/httpfile/directives.h"

#include "core/httpfile/line_syntax.h"
#include "core/httpfile/spelling.h"

#include <algorithm>

namespace redial {
namespace {

/// The first name of a topic is the one that is written.
constexpr auto TopicNames = std::to_array<Named<Topic>>({
    {Topic::Name, u"name"},
    {Topic::Expect, u"expect"},
    {Topic::Retry, u"retry"},
    {Topic::Until, u"until"},
    {Topic::Capture, u"capture"},
    {Topic::Auth, u"auth"},
    {Topic::Redirects, u"redirect"},
    {Topic::Redirects, u"no-redirect"},
    {Topic::Tls, u"verify-tls"},
    {Topic::Tls, u"insecure"},
    {Topic::Tls, u"no-reject-unauthorized"},
    {Topic::Cookies, u"cookie-jar"},
    {Topic::Cookies, u"no-cookie-jar"},
    {Topic::Authorities, u"cacert"},
    {Topic::Certificate, u"cert"},
    {Topic::Key, u"key"},
    {Topic::KeyPassword, u"key-password"},
    {Topic::Proxy, u"proxy"},
    {Topic::Proxy, u"no-proxy"},
    {Topic::Script, u"lab"},
    {Topic::Timeout, u"timeout"},
    {Topic::Prompt, u"prompt"},
    {Topic::Reference, u"ref"},
    {Topic::Reference, u"force-ref"},
    {Topic::Disabled, u"disabled"},
    {Topic::Header, u"header"},
    {Topic::Parameter, u"query-row"},
    {Topic::Field, u"field"},
    {Topic::FileField, u"file-field"},
    {Topic::Body, u"body"},
    {Topic::AsTyped, u"as-typed"},
    {Topic::Policy, u"policy"},
    {Topic::Import, u"import"},
    {Topic::Harmless, u"no-log"},
    {Topic::Harmless, u"title"},
    {Topic::Harmless, u"description"},
    {Topic::Harmless, u"author"},
    {Topic::Unsupported, u"note"},
    {Topic::Unsupported, u"loop"},
    {Topic::Unsupported, u"sleep"},
    {Topic::Unsupported, u"ratelimit"},
    {Topic::Unsupported, u"connection-timeout"},
    {Topic::Unsupported, u"no-auto-encoding"},
    {Topic::Unsupported, u"no-client-cert"},
    {Topic::Unsupported, u"use-os-credentials"},
});

struct TextSetting {
    Topic topic;
    QString Settings::*member;
};

constexpr auto TextSettings = std::to_array<TextSetting>({
    {Topic::Retry, &Settings::retry},
    {Topic::Authorities, &Settings::authoritiesPath},
    {Topic::Certificate, &Settings::certificatePath},
    {Topic::Key, &Settings::keyPath},
    {Topic::KeyPassword, &Settings::keyPassword},
    {Topic::Proxy, &Settings::proxy},
    {Topic::Script, &Settings::script},
});

struct SwitchSetting {
    Topic topic;
    std::optional<bool> Settings::*member;
    QStringView offName;
};

constexpr auto SwitchSettings = std::to_array<SwitchSetting>({
    {Topic::Redirects, &Settings::followRedirects, u"no-redirect"},
    {Topic::Tls, &Settings::verifyTls, u"insecure"},
    {Topic::Cookies, &Settings::useCookies, u"no-cookie-jar"},
});

constexpr auto CheckTopics = std::to_array<std::pair<Topic, CheckLine::Kind>>({
    {Topic::Expect, CheckLine::Kind::Expect},
    {Topic::Until, CheckLine::Kind::Until},
    {Topic::Capture, CheckLine::Kind::Capture},
});

/// httpyac also writes `noRedirect`.
bool spellsName(QStringView typed, QStringView name)
{
    qsizetype at = 0;
    for (const QChar letter : name) {
        if (at < typed.size() && typed[at].toLower() == letter)
            ++at;
        else if (letter != u'-')
            return false;
    }
    return at == typed.size();
}

QStringView takeDirectiveName(QStringView &rest)
{
    const auto ends = [](QChar c) { return c.isSpace() || c == u'=' || c == u':'; };
    const QStringView name(rest.begin(), std::ranges::find_if(rest, ends));
    rest = withoutIndent(rest.sliced(name.size()));
    if (rest.startsWith(u'=') || rest.startsWith(u':'))
        rest = withoutIndent(rest.sliced(1));
    return name.sliced(name.startsWith(u'@') ? 1 : 0);
}

QString directiveText(Topic topic, bool enabled, const QString &value)
{
    return directiveLine((enabled ? QString() : u"off "_s) + nameOf(TopicNames, topic)
                         + (value.isEmpty() ? QString() : u' ' + value));
}

} // namespace

std::optional<Directive> Directive::read(QStringView line)
{
    QStringView rest = commentOf(line).value_or(QStringView());
    if (!rest.startsWith(u'@'))
        return std::nullopt;
    Directive directive{.name = takeDirectiveName(rest)};
    if (sameWord(directive.name, u"default")) {
        directive.isDefault = true;
        directive.name = takeDirectiveName(rest);
    }
    if (sameWord(directive.name, u"off")) {
        directive.isOff = true;
        directive.name = takeDirectiveName(rest);
    }
    directive.value = rest;
    const QChar initial = directive.name.isEmpty() ? QChar() : directive.name.front().toLower();
    const auto *const known = std::ranges::find_if(TopicNames, [&](const Named<Topic> &row) {
        return row.name.front() == initial && spellsName(directive.name, row.name);
    });
    if (known != TopicNames.end()) {
        directive.topic = known->value;
        directive.name = known->name;
    }
    return directive;
}

bool Directive::isSetting() const
{
    return !isOff && std::ranges::contains(SettingTopics, topic);
}

bool Directive::belongsToFile() const
{
    return isDefault || topic == Topic::Policy || topic == Topic::Import;
}

Field Directive::pair(QChar sign) const
{
    Field field = readPair(value, sign);
    field.enabled = !isOff;
    return field;
}

PlacedField Directive::placedField() const
{
    Directive rest = *this;
    const std::optional<qint64> number = parseCount(takeWord(rest.value));
    Field field = (number ? rest : *this).pair(u'=');
    field.isFile = topic == Topic::FileField;
    return {number.value_or(std::numeric_limits<int>::max()) - 1, field};
}

std::optional<CheckLine> Directive::check() const
{
    for (const auto &[checkTopic, kind] : CheckTopics) {
        if (checkTopic == topic)
            return CheckLine{kind, readValue(value), !isOff};
    }
    return std::nullopt;
}

std::optional<QString> Directive::applyTo(Settings &settings) const
{
    if (topic == Topic::Auth) {
        const Result<AuthSpec> auth = parseAuth(value.toString());
        if (!auth)
            return u"@auth: %1"_s.arg(auth.error().message);
        settings.auth = *auth;
    }
    for (const TextSetting &setting : TextSettings) {
        if (setting.topic == topic)
            settings.*setting.member = name == u"no-proxy" ? u"none"_s : readValue(value);
    }
    for (const SwitchSetting &setting : SwitchSettings) {
        if (setting.topic != topic)
            continue;
        const bool isDenied = sameWord(value, u"false");
        if (!value.isEmpty() && !isDenied && !sameWord(value, u"true"))
            return u"@%1 takes no value; remove what follows it"_s.arg(name);
        settings.*setting.member = (name == nameOf(TopicNames, topic)) != isDenied;
    }
    return std::nullopt;
}

std::optional<QString> Directive::likelyName() const
{
    if (topic != Topic::Unknown || name.isEmpty())
        return std::nullopt;
    // A slip rarely hits the first letter, and others' directives are many.
    static const QStringList allNames = namesOf(TopicNames) << u"default"_s;
    QStringList names = allNames;
    names.removeIf([this](const QString &known) { return known.front() != name.front().toLower(); });
    const QString advice = names.isEmpty() ? QString() : suggestion(name, names);
    return advice.endsWith(u'?') ? std::optional(advice) : std::nullopt;
}

QString directiveLine(const QString &text)
{
    return u"# @"_s + text;
}

QString settingDirective(const Settings &settings, Topic topic)
{
    if (topic == Topic::Auth && settings.auth)
        return directiveText(topic, true, authText(*settings.auth));
    for (const TextSetting &setting : TextSettings) {
        if (setting.topic == topic && !(settings.*setting.member).isEmpty())
            return directiveText(topic, true, spellValue(settings.*setting.member));
    }
    for (const SwitchSetting &setting : SwitchSettings) {
        if (setting.topic == topic && (settings.*setting.member).has_value())
            return directiveLine(*(settings.*setting.member) ? nameOf(TopicNames, topic)
                                                             : setting.offName.toString());
    }
    return {};
}

QString checkDirective(const CheckLine &check)
{
    const Topic topic =
        std::ranges::find(CheckTopics, check.kind, &std::pair<Topic, CheckLine::Kind>::second)->first;
    return directiveText(topic, check.enabled, spellValue(check.text));
}

QString pairDirective(Topic topic, const Field &field)
{
    return directiveText(topic, field.enabled, spellPair(field, topic == Topic::Header ? u':' : u'='));
}

QString placedDirective(Topic topic, const PlacedField &row)
{
    return directiveText(topic == Topic::Field && row.field.isFile ? Topic::FileField : topic,
                         row.field.enabled,
                         QString::number(row.place + 1) + u' ' + spellPair(row.field, u'='));
}

QList<Field> withPlaced(const QList<Field> &fields, QList<PlacedField> rows)
{
    std::ranges::stable_sort(rows, {}, &PlacedField::place);
    QList<Field> all;
    qsizetype next = 0;
    for (const PlacedField &row : rows) {
        while (all.size() < row.place && next < fields.size())
            all.append(fields[next++]);
        all.append(row.field);
    }
    return all + fields.sliced(next);
}

} // namespace redial
