#include "core/retry/policy_text.h"

#include "core/retry/policy_keys.h"
#include "core/retry/presets.h"

#include <QRegularExpression>

#include <map>

namespace redial {
namespace {

constexpr auto StrategyNames = std::to_array<Named<Strategy>>({
    {Strategy::None, u"none"},
    {Strategy::Fixed, u"fixed"},
    {Strategy::Scheduled, u"scheduled"},
    {Strategy::Linear, u"linear"},
    {Strategy::Exponential, u"exponential"},
});

/// Keyed by place in the table of keys, so that the order in which they were typed cannot matter.
using Settings = std::map<const PolicyKey *, Word>;

bool isSetting(const Word &word)
{
    return word.text.contains(u'=');
}

QStringView keyOf(const Word &word)
{
    return isSetting(word) ? word.text.first(word.text.indexOf(u'=')) : QStringView();
}

QStringList policyNames()
{
    return namesOf(StrategyNames) + presetNames();
}

Diagnostic notASetting(const Word &word)
{
    if (policyNames().contains(word.text, Qt::CaseInsensitive))
        return word.problem(u"%1 must be the first word, and the only strategy"_s.arg(word.text));
    return word.problem(
        u"\"%1\" is not a setting; write key=value with no spaces, as in delay=5s"_s.arg(excerpt(word.text)));
}

Result<Policy> namedPolicy(Word name)
{
    if (const std::optional<Strategy> strategy = valueOf(StrategyNames, name.text))
        return Policy::of(*strategy);
    if (const Preset *preset = findPreset(name.text)) {
        Policy policy = *parsePolicy(preset->policy);
        policy.preset = preset->name;
        return policy;
    }
    if (findPolicyKey(name.text))
        return std::unexpected(notASetting(name));
    const QString advice = suggestion(name.text, policyNames());
    return std::unexpected(name.problem(u"Unknown strategy \"%1\"; %2"_s.arg(
        excerpt(name.text),
        advice.endsWith(u'?')
            ? advice
            : u"use none, fixed, scheduled, linear, exponential, or a preset such as sliding or curl"_s)));
}

QString misplacedKey(const PolicyKey &key, const Policy &policy)
{
    QStringList strategies;
    for (const Named<Strategy> &strategy : StrategyNames) {
        if (key.appliesTo(strategy.value))
            strategies.append(strategy.name.toString());
    }
    QString fix = u"it is for %1"_s.arg(strategies.join(u", "));
    if (key.name == u"delay" && policy.strategy == Strategy::Scheduled)
        fix = "use every";
    else if (key.name == u"every" && policy.strategy != Strategy::None)
        fix = "use delay";
    return u"%1 does not apply to %2; %3"_s.arg(key.name, policyName(policy), fix);
}

std::optional<Diagnostic> collectSetting(Settings &settings, const Word &word, const Policy &policy)
{
    if (keyOf(word).isEmpty())
        return notASetting(word);
    const Word name = word.first(keyOf(word).size());
    const Word value = word.from(name.text.size() + 1);
    const PolicyKey *key = findPolicyKey(name.text);
    if (!key) {
        return name.problem(u"Unknown key \"%1\"; %2"_s.arg(excerpt(name.text),
                                                            suggestion(name.text, namesOf(policyKeys()))));
    }
    if (!key->appliesTo(policy.strategy))
        return name.problem(misplacedKey(*key, policy));
    if (settings.contains(key))
        return name.problem(u"%1 is set twice; remove one"_s.arg(key->name));
    if (settings.contains(findPolicyKey(rivalKey(key->name))))
        return name.problem(
            u"%1 and %2 set the same thing; remove one"_s.arg(rivalKey(key->name), key->name));
    if (value.text.isEmpty())
        return word.problem(u"%1 needs a value right after the ="_s.arg(key->name));
    settings.emplace(key, value);
    return std::nullopt;
}

} // namespace

Result<Policy> parsePolicy(const QString &text)
{
    QList<Word> words = splitWords({text});
    if (words.isEmpty())
        return std::unexpected(
            Diagnostic{"The policy is empty; name a strategy, such as exponential or none", 0, 0});

    Result<Policy> policy = isSetting(words.first()) ? Policy() : namedPolicy(words.takeFirst());
    if (!policy)
        return policy;
    Settings settings;
    for (const Word &word : std::as_const(words)) {
        if (const std::optional<Diagnostic> problem = collectSetting(settings, word, *policy))
            return std::unexpected(*problem);
    }
    for (const auto &[key, value] : settings) {
        if (std::optional<Diagnostic> problem = key->read(*policy, value)) {
            problem->message = u"%1 %2"_s.arg(key->name, problem->message);
            return std::unexpected(*problem);
        }
    }
    return policy;
}

QString policyText(const Policy &policy)
{
    QString text = policyName(policy);
    Policy printed = *namedPolicy({text});
    for (const PolicyKey &key : policyKeys()) {
        const QString value = key.write(policy);
        if (key.appliesTo(policy.strategy) && value != key.write(printed) && !key.read(printed, {value}))
            text += u" %1=%2"_s.arg(key.name, value);
    }
    return text;
}

QString policyName(const Policy &policy)
{
    return !policy.preset.isEmpty() && findPreset(policy.preset) ? policy.preset
                                                                 : nameOf(StrategyNames, policy.strategy);
}

QString withPolicyKey(const QString &text, QStringView key, const QString &value)
{
    // `250 ms` is plain, but to close up `1 5s` would turn a slip into another number.
    static const QRegularExpression betweenDigits(u"(?<=[0-9.]) (?=[0-9.])"_s);
    const QString squeezed = value.simplified().replace(betweenDigits, u"_"_s).remove(u' ');
    QString setting = squeezed.isEmpty() ? QString() : u"%1=%2"_s.arg(key, squeezed);
    const QStringView rival = setting.isEmpty() ? QStringView() : rivalKey(key);

    QStringList words;
    for (const Word &word : splitWords({text})) {
        const bool replaced =
            sameWord(keyOf(word), key) || (!rival.isEmpty() && sameWord(keyOf(word), rival));
        words.append(replaced ? std::exchange(setting, {}) : word.text.toString());
    }
    words.append(setting);
    words.removeAll(QString());
    return words.isEmpty() ? policyName(Policy()) : words.join(u' ');
}

QString withPolicyName(const QString &text, const QString &name)
{
    QString result = name;
    for (const Word &word : splitWords({text})) {
        if (const QString longer = result + u' ' + word.text.toString();
            isSetting(word) && parsePolicy(longer))
            result = longer;
    }
    return result;
}

} // namespace redial
