#include "core/retry/policy_keys.h"

namespace redial {
namespace {

using Problem = std::optional<Diagnostic>;

constexpr double LargestFactor = 1000;
constexpr double LargestRatio = 1000;

constexpr auto JitterNames = std::to_array<Named<Jitter::Kind>>({
    {Jitter::Kind::None, u"none"},
    {Jitter::Kind::Add, u"add"},
    {Jitter::Kind::Full, u"full"},
    {Jitter::Kind::Equal, u"equal"},
    {Jitter::Kind::Spread, u"spread"},
    {Jitter::Kind::Down, u"down"},
    {Jitter::Kind::Decorrelated, u"decorrelated"},
    {Jitter::Kind::Smooth, u"smooth"},
});
constexpr auto HintModeNames = std::to_array<Named<HintMode>>(
    {{HintMode::Floor, u"floor"}, {HintMode::Replace, u"replace"}, {HintMode::Ignore, u"ignore"}});
constexpr auto UnsafeModeNames = std::to_array<Named<UnsafeMode>>(
    {{UnsafeMode::Auto, u"auto"}, {UnsafeMode::Always, u"always"}, {UnsafeMode::Never, u"never"}});
constexpr auto KeyModeNames = std::to_array<Named<bool>>({{true, u"auto"}, {false, u"off"}});

constexpr auto EmptyHintNames = std::to_array<Named<bool>>({{false, u"use"}, {true, u"backoff"}});
constexpr auto BadHintNames = std::to_array<Named<bool>>({{false, u"backoff"}, {true, u"stop"}});
constexpr auto HintStepNames = std::to_array<Named<bool>>({{false, u"advance"}, {true, u"hold"}});
constexpr auto LongHintNames = std::to_array<Named<LongHint>>(
    {{LongHint::Stop, u"stop"}, {LongHint::Clamp, u"clamp"}, {LongHint::ClampExtra, u"clamp-extra"}});
constexpr auto HintFormNames = std::to_array<Named<HintSyntax::Form>>({{HintSyntax::Seconds, u"seconds"},
                                                                       {HintSyntax::Fraction, u"fraction"},
                                                                       {HintSyntax::Date, u"date"},
                                                                       {HintSyntax::Epoch, u"epoch"}});

Diagnostic unknownValue(Word value, const QStringList &names)
{
    return value.problem(u"cannot be \"%1\"; %2"_s.arg(excerpt(value.text), suggestion(value.text, names)));
}

Problem readDuration(Duration &target, Word value)
{
    const Result<Duration> duration = parseDuration(value.text);
    if (!duration)
        return value.problem(duration.error().message);
    target = *duration;
    return std::nullopt;
}

/// `uncounted` is the number of attempts that the key leaves out: 1 for `retries`.
Problem readAttempts(Policy &policy, Word value, qint64 uncounted)
{
    const std::optional<qint64> count = parseCount(value.text);
    if (sameWord(value.text, u"unlimited"))
        policy.attempts.reset();
    else if (!count)
        return value.problem("needs a whole number, such as 3, or unlimited");
    else if (*count > MostAttempts - uncounted)
        return value.problem(u"is over the limit of %1; use unlimited"_s.arg(groupedNumber(MostAttempts)));
    else if (*count + uncounted < 1)
        return value.problem("counts the first try too, so it is at least 1");
    else
        policy.attempts = *count + uncounted;

    if (policy.strategy == Strategy::None && policy.attempts != 1)
        return value.problem("needs a strategy that retries, such as fixed, in place of none");
    return std::nullopt;
}

QString writeAttempts(const Policy &policy, qint64 uncounted)
{
    return policy.attempts ? QString::number(*policy.attempts - uncounted) : u"unlimited"_s;
}

Problem readFactor(Policy &policy, Word value)
{
    const std::optional<double> factor = parseDecimal(value.text);
    if (!factor || *factor < 1 || *factor > LargestFactor)
        return value.problem(u"needs a number from 1 to %1, such as 2 or 1.5"_s.arg(LargestFactor));
    policy.factor = *factor;
    return std::nullopt;
}

Problem readWaits(Policy &policy, Word value)
{
    policy.waits.clear();
    for (const Word &item : splitItems(value)) {
        if (Problem problem = readDuration(policy.waits.emplace_back(), item))
            return problem;
    }
    // A list brings its own defaults; other keys are read after it.
    policy.attempts = policy.waits.size() + 1;
    policy.window.reset();
    return std::nullopt;
}

QString writeWaits(const Policy &policy)
{
    QStringList items;
    for (const Duration wait : policy.waits)
        items.append(durationText(wait));
    return items.join(u',');
}

Problem readJitter(Policy &policy, Word value)
{
    const qsizetype colon = value.text.indexOf(u':');
    const Word name = colon < 0 ? value : value.first(colon);
    const Word amount = value.from(colon < 0 ? value.text.size() : colon + 1);
    const std::optional<Jitter::Kind> kind = valueOf(JitterNames, name.text);
    if (!kind)
        return unknownValue(
            name, {"none", "add:1s", "full", "equal", "spread:20%", "down:25%", "decorrelated", "smooth"});

    policy.jitter = {*kind};
    if (kind == Jitter::Kind::Add) {
        if (amount.text.isEmpty())
            return value.problem("needs the most to add, as in add:1s");
        return readDuration(policy.jitter.added, amount);
    }
    if (kind == Jitter::Kind::Spread || kind == Jitter::Kind::Down) {
        const auto percent = amount.text.endsWith(u'%') ? parseDecimal(amount.text.chopped(1)) : std::nullopt;
        if (!percent || *percent > 100)
            return value.problem(u"needs a spread from 0% to 100%, as in "_s + nameOf(JitterNames, *kind)
                                 + u":20%"_s);
        policy.jitter.percent = *percent;
    } else if (colon >= 0) {
        return value.problem(u"takes no amount after %1; remove it"_s.arg(name.text));
    }
    return std::nullopt;
}

QString writeJitter(const Policy &policy)
{
    QString name = nameOf(JitterNames, policy.jitter.kind);
    switch (policy.jitter.kind) {
    case Jitter::Kind::Add: return name + u':' + durationText(policy.jitter.added);
    case Jitter::Kind::Down:
    case Jitter::Kind::Spread: return name + u':' + decimalText(policy.jitter.percent) + u'%';
    default: return name;
    }
}

Problem readTriggers(Triggers &target, Word value)
{
    const Result<Triggers> triggers = Triggers::parse(value);
    if (!triggers)
        return triggers.error();
    target = *triggers;
    return std::nullopt;
}

Problem readMethods(Policy &policy, Word value)
{
    policy.methods.clear();
    for (const Word &item : sameWord(value.text, u"all") ? QList<Word>() : splitItems(value)) {
        if (item.text.isEmpty() || firstNonToken(item.text) >= 0 || sameWord(item.text, u"all"))
            return value.problem("needs all, or a list with no spaces, as in methods=GET,HEAD");
        policy.methods.append(item.text.toLatin1().toUpper());
    }
    return std::nullopt;
}

Problem readVerdictHeader(Policy &policy, Word value)
{
    if (firstNonToken(value.text) >= 0)
        return value.problem("needs a header's name, such as x-should-retry, or none");
    policy.verdictHeader = sameWord(value.text, u"none") ? QByteArray() : value.text.toLatin1().toLower();
    return std::nullopt;
}

Problem readHintHeaders(Policy &policy, Word value)
{
    policy.hints.headers.clear();
    for (const Word &item : sameWord(value.text, u"auto") ? QList<Word>() : splitItems(value)) {
        const std::optional<HintHeader> header = valueOf(HintHeaderNames, item.text);
        if (!header)
            return unknownValue(item, namesOf(HintHeaderNames));
        policy.hints.headers.append(*header);
    }
    return std::nullopt;
}

QString writeHintHeaders(const Policy &policy)
{
    QStringList names;
    for (const HintHeader header : policy.hints.headers)
        names.append(nameOf(HintHeaderNames, header));
    return names.isEmpty() ? u"auto"_s : names.join(u',');
}

Problem readHintStatuses(Policy &policy, Word value)
{
    policy.hints.statuses.reset();
    return sameWord(value.text, u"all") ? std::nullopt : readTriggers(policy.hints.statuses.emplace(), value);
}

Problem readHintForms(Policy &policy, Word value)
{
    policy.hints.forms = 0;
    for (const Word &item : splitItems(value)) {
        const std::optional<HintSyntax::Form> form = valueOf(HintFormNames, item.text);
        if (!form)
            return unknownValue(item, namesOf(HintFormNames));
        policy.hints.forms |= *form;
    }
    return std::nullopt;
}

QString writeHintForms(const Policy &policy)
{
    QStringList names;
    for (const auto &[form, name] : HintFormNames) {
        if (policy.hints.forms & form)
            names.append(name.toString());
    }
    return names.join(u',');
}

Problem readBudget(Policy &policy, Word value)
{
    const QString text = value.text.toString().toLower();
    const QString amount = text.section(u':', 1);
    const qint64 tokens = text.startsWith(u"tokens:") ? parseCount(amount).value_or(0) : 0;
    const double percent = text.startsWith(u"ratio:") && amount.endsWith(u'%')
                               ? parseDecimal(amount.chopped(1)).value_or(-1)
                               : -1;
    policy.guard.budget = GuardRules::Budget::None;
    policy.guard.allowance = 0;
    if (tokens >= 1 && tokens <= MostAttempts) {
        policy.guard.budget = GuardRules::Budget::Tokens;
        policy.guard.allowance = static_cast<double>(tokens);
    } else if (percent >= 0 && percent <= LargestRatio) {
        policy.guard.budget = GuardRules::Budget::Ratio;
        policy.guard.allowance = percent;
    } else if (text != u"none") {
        return value.problem(u"needs tokens:500 (1 to %1), ratio:10% (up to %2%) or none"_s.arg(
            groupedNumber(MostAttempts), decimalText(LargestRatio)));
    }
    return std::nullopt;
}

QString writeBudget(const Policy &policy)
{
    switch (policy.guard.budget) {
    case GuardRules::Budget::Tokens: return u"tokens:"_s + decimalText(policy.guard.allowance);
    case GuardRules::Budget::Ratio: return u"ratio:"_s + decimalText(policy.guard.allowance) + u'%';
    case GuardRules::Budget::None: break;
    }
    return u"none"_s;
}

Problem readPositive(qint64 &target, Word value)
{
    target = parseCount(value.text).value_or(0);
    if (target < 1 || target > MostAttempts)
        return value.problem(u"needs a whole number from 1 to %1"_s.arg(groupedNumber(MostAttempts)));
    return std::nullopt;
}

template <Strategy... Strategies>
bool only(Strategy strategy)
{
    return ((strategy == Strategies) || ...);
}

bool retrying(Strategy strategy)
{
    return strategy != Strategy::None;
}

bool everyStrategy(Strategy /*strategy*/)
{
    return true;
}

template <qint64 Uncounted>
constexpr PolicyKey countKey(QStringView name)
{
    return {name, everyStrategy,
            [](Policy &policy, Word value) { return readAttempts(policy, value, Uncounted); },
            [](const Policy &policy) { return writeAttempts(policy, Uncounted); }};
}

template <Duration Policy::*Member>
constexpr PolicyKey waitKey(QStringView name, bool (*appliesTo)(Strategy))
{
    return {name, appliesTo, [](Policy &policy, Word value) { return readDuration(policy.*Member, value); },
            [](const Policy &policy) { return durationText(policy.*Member); }};
}

template <Triggers Policy::*Member>
constexpr PolicyKey triggersKey(QStringView name)
{
    return {name, everyStrategy,
            [](Policy &policy, Word value) { return readTriggers(policy.*Member, value); },
            [](const Policy &policy) { return (policy.*Member).text(); }};
}

enum class Zero { Allowed, Refused };

template <std::optional<Duration> Policy::*Member, Zero ZeroIs>
constexpr PolicyKey limitKey(QStringView name, bool (*appliesTo)(Strategy))
{
    const auto read = [](Policy &policy, Word value) -> Problem {
        std::optional<Duration> &limit = policy.*Member;
        limit.reset();
        if (sameWord(value.text, u"none"))
            return std::nullopt;
        if (Problem problem = readDuration(limit.emplace(), value))
            return problem;
        if (ZeroIs == Zero::Refused && limit == Duration::zero())
            return value.problem("must be more than 0; for no limit, use none");
        return std::nullopt;
    };
    const auto write = [](const Policy &policy) {
        return policy.*Member ? durationText(*(policy.*Member)) : u"none"_s;
    };
    return {name, appliesTo, read, write};
}

template <auto Member, const auto &Names>
constexpr PolicyKey choiceKey(QStringView name)
{
    const auto read = [](Policy &policy, Word value) -> Problem {
        const auto choice = valueOf(Names, value.text);
        if (!choice)
            return unknownValue(value, namesOf(Names));
        policy.*Member = *choice;
        return std::nullopt;
    };
    return {name, everyStrategy, read, [](const Policy &policy) { return nameOf(Names, policy.*Member); }};
}

template <qint64 GuardRules::*Member>
constexpr PolicyKey guardKey(QStringView name)
{
    return {name, everyStrategy,
            [](Policy &policy, Word value) { return readPositive(policy.guard.*Member, value); },
            [](const Policy &policy) { return QString::number(policy.guard.*Member); }};
}

template <std::optional<qint64> GuardRules::*Member>
constexpr PolicyKey optionalGuardKey(QStringView name)
{
    const auto read = [](Policy &policy, Word value) {
        std::optional<qint64> &count = policy.guard.*Member;
        count.reset();
        return sameWord(value.text, u"none") ? std::nullopt : readPositive(count.emplace(), value);
    };
    const auto write = [](const Policy &policy) {
        return policy.guard.*Member ? QString::number(*(policy.guard.*Member)) : u"none"_s;
    };
    return {name, everyStrategy, read, write};
}

constexpr std::array Keys{
    PolicyKey{u"waits", only<Strategy::Scheduled>, readWaits, writeWaits},
    waitKey<&Policy::delay>(u"every", only<Strategy::Scheduled>),
    countKey<0>(u"attempts"),
    countKey<1>(u"retries"),
    waitKey<&Policy::delay>(u"delay", only<Strategy::Fixed, Strategy::Linear, Strategy::Exponential>),
    waitKey<&Policy::step>(u"step", only<Strategy::Linear>),
    PolicyKey{u"factor", only<Strategy::Exponential>, readFactor,
              [](const Policy &policy) { return decimalText(policy.factor); }},
    limitKey<&Policy::firstWait, Zero::Allowed>(u"first-wait", retrying),
    limitKey<&Policy::throttleDelay, Zero::Allowed>(
        u"throttle-delay", only<Strategy::Fixed, Strategy::Linear, Strategy::Exponential>),
    waitKey<&Policy::minDelay>(u"min-delay", retrying),
    limitKey<&Policy::maxDelay, Zero::Allowed>(u"max-delay", retrying),
    PolicyKey{u"jitter", retrying, readJitter, writeJitter},
    limitKey<&Policy::window, Zero::Refused>(u"for", everyStrategy),
    limitKey<&Policy::deadline, Zero::Refused>(u"deadline", everyStrategy),
    limitKey<&Policy::timeout, Zero::Refused>(u"timeout", everyStrategy),
    triggersKey<&Policy::on>(u"on"),
    triggersKey<&Policy::onHint>(u"on-hint"),
    PolicyKey{u"methods", everyStrategy, readMethods,
              [](const Policy &policy) {
                  return policy.methods.isEmpty() ? u"all"_s : QString::fromLatin1(policy.methods.join(','));
              }},
    triggersKey<&Policy::onAnyMethod>(u"on-any-method"),
    PolicyKey{u"verdict-header", everyStrategy, readVerdictHeader,
              [](const Policy &policy) {
                  return policy.verdictHeader.isEmpty() ? u"none"_s
                                                        : QString::fromLatin1(policy.verdictHeader);
              }},
    choiceKey<&Policy::hintMode, HintModeNames>(u"retry-after"),
    limitKey<&Policy::longestHint, Zero::Allowed>(u"max-retry-after", everyStrategy),
    choiceKey<&Policy::longHint, LongHintNames>(u"hint-over"),
    PolicyKey{u"hint-headers", everyStrategy, readHintHeaders, writeHintHeaders},
    PolicyKey{u"hint-on", everyStrategy, readHintStatuses,
              [](const Policy &policy) {
                  return policy.hints.statuses ? policy.hints.statuses->text() : u"all"_s;
              }},
    PolicyKey{u"hint-forms", everyStrategy, readHintForms, writeHintForms},
    choiceKey<&Policy::skipsZeroHint, EmptyHintNames>(u"hint-zero"),
    choiceKey<&Policy::skipsPastHint, EmptyHintNames>(u"hint-past"),
    choiceKey<&Policy::stopsOnBadHint, BadHintNames>(u"hint-bad"),
    choiceKey<&Policy::hintHoldsBackoff, HintStepNames>(u"hint-step"),
    choiceKey<&Policy::unsafe, UnsafeModeNames>(u"unsafe"),
    choiceKey<&Policy::addsIdempotencyKey, KeyModeNames>(u"idempotency-key"),
    PolicyKey{u"budget", everyStrategy, readBudget, writeBudget},
    guardKey<&GuardRules::retryCost>(u"retry-cost"),
    optionalGuardKey<&GuardRules::throttleCost>(u"throttle-cost"),
    optionalGuardKey<&GuardRules::breaker>(u"breaker"),
    PolicyKey{u"breaker-wait", everyStrategy,
              [](Policy &policy, Word value) { return readDuration(policy.guard.breakerWait, value); },
              [](const Policy &policy) { return durationText(policy.guard.breakerWait); }},
    guardKey<&GuardRules::probes>(u"probes"),
};

} // namespace

std::span<const PolicyKey> policyKeys()
{
    return Keys;
}

const PolicyKey *findPolicyKey(QStringView name)
{
    for (const PolicyKey &key : Keys) {
        if (sameWord(key.name, name))
            return &key;
    }
    return nullptr;
}

QStringView rivalKey(QStringView name)
{
    for (const auto &[one, other] : {std::pair{u"attempts", u"retries"}, std::pair{u"every", u"waits"}}) {
        if (sameWord(name, one))
            return other;
        if (sameWord(name, other))
            return one;
    }
    return {};
}

} // namespace redial
