#include "core/execution/inheritance.h"

#include <QSet>

#include <ranges>

namespace redial {
namespace {

void inheritByName(QList<Inherited<Field>> &fields, const QList<Field> &nearer, const QString &file)
{
    QSet<QString> names;
    QList<Inherited<Field>> added;
    for (const Field &field : nearer) {
        if (field.enabled && !field.isBlank()) {
            names.insert(field.name.toLower());
            added.append({field, file});
        }
    }
    fields.removeIf(
        [&names](const Inherited<Field> &field) { return names.contains(field.value.name.toLower()); });
    fields += added;
}

/// Later settings replace earlier ones. What is not a setting is left for the parser to report.
QString withPolicyWords(QString text, const QList<Word> &words)
{
    for (const Word &word : words) {
        const qsizetype sign = word.text.indexOf(u'=');
        if (sign > 0 && sign + 1 < word.text.size())
            text = withPolicyKey(text, word.text.first(sign), word.text.sliced(sign + 1).toString());
        else
            text += u' ' + word.text.toString();
    }
    return text;
}

} // namespace

Settings overlaid(Settings settings, const Settings &nearer)
{
    // A key belongs to its certificate.
    if (!nearer.certificatePath.isEmpty())
        settings.keyPath = settings.keyPassword = QString();
    for (const auto member :
         {&Settings::retry, &Settings::authoritiesPath, &Settings::certificatePath, &Settings::keyPath,
          &Settings::keyPassword, &Settings::proxy, &Settings::script}) {
        if (!(nearer.*member).isEmpty())
            settings.*member = nearer.*member;
    }
    for (const auto member : {&Settings::followRedirects, &Settings::verifyTls, &Settings::useCookies}) {
        if ((nearer.*member).has_value())
            settings.*member = nearer.*member;
    }
    if (nearer.auth)
        settings.auth = nearer.auth;
    return settings;
}

void inheritFrom(Inheritance &inheritance, const SourceFile &source)
{
    const Defaults &defaults = source.content.defaults;
    inheritance.levels.append({defaults, source.path});
    inheritance.settings = overlaid(inheritance.settings, defaults.settings);
    if (!defaults.settings.retry.isEmpty())
        inheritance.retry = {defaults.settings.retry, source.path};

    // Auth and an Authorization header say the same thing, so the nearer of the two holds.
    const auto isAuthorization = [](const Field &field) {
        return field.enabled && sameWord(field.name, u"Authorization");
    };
    if (defaults.settings.auth) {
        inheritance.auth = {*defaults.settings.auth, source.path};
        inheritance.headers.removeIf(
            [&](const Inherited<Field> &header) { return isAuthorization(header.value); });
    } else if (std::ranges::any_of(defaults.headers, isAuthorization)) {
        inheritance.auth.reset();
        inheritance.settings.auth.reset();
    }
    inheritByName(inheritance.headers, defaults.headers, source.path);
    inheritByName(inheritance.policies, defaults.policies, source.path);
}

Result<QString> expandPolicy(const QString &text, const QList<Inherited<Field>> &policies,
                             const std::function<QString(const Inherited<Field> &)> &textOf)
{
    constexpr qsizetype LongestChain = 32;
    constexpr qsizetype MostWords = 100;
    QString expanded = text;
    QStringList chain;
    while (!policies.isEmpty()) {
        const QList<Word> words = splitWords({expanded});
        const auto isNamed = [&words](const Inherited<Field> &policy) {
            return sameWord(policy.value.name, words.first().text);
        };
        const auto saved =
            words.isEmpty() ? policies.rend() : std::ranges::find_if(policies | std::views::reverse, isNamed);
        if (saved == policies.rend() || parsePolicy(saved->value.name) || words.size() > MostWords)
            break;
        const bool isCircular = chain.contains(saved->value.name);
        chain.append(saved->value.name);
        if (isCircular)
            return std::unexpected(Diagnostic{
                u"The saved policy leads back to itself: %1"_s.arg(excerpt(chain.join(u" → "), 200))});
        if (chain.size() > LongestChain)
            return std::unexpected(
                Diagnostic{u"Saved policies are built on each other more than %1 deep"_s.arg(LongestChain)});
        expanded = withPolicyWords(textOf(*saved), words.sliced(1));
    }
    return expanded;
}

Result<QString> expandPolicy(const QString &text, const QList<Inherited<Field>> &policies)
{
    return expandPolicy(text, policies, [](const Inherited<Field> &policy) { return policy.value.value; });
}

} // namespace redial
