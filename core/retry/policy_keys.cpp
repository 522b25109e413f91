#include "core/retry/policy_keys.h"

namespace redial {
namespace {

using Problem = std::optional<Diagnostic>;

constexpr double LargestFactor = 1000;

constexpr auto JitterNames = std::to_array<Named<Jitter::Kind>>({
    {Jitter::Kind::None, u"none"},
    {Jitter::Kind::Add, u"add"},
    {Jitter::Kind::Full, u"full"},
    {Jitter::Kind::Equal, u"equal"},
    {Jitter::Kind::Spread, u"spread"},
    {Jitter::Kind::Decorrelated, u"decorrelated"},
});
constexpr auto HintModeNames = std::to_array<Named<HintMode>>(
    {{HintMode::Floor, u"floor"}, {HintMode::Replace, u"replace"}, {HintMode::Ignore, u"ignore"}});
constexpr auto UnsafeModeNames = std::to_array<Named<UnsafeMode>>(
    {{UnsafeMode::Auto, u"auto"}, {UnsafeMode::Always, u"always"}, {UnsafeMode::Never, u"never"}});
constexpr auto KeyModeNames = std::to_array<Named<bool>>({{true, u"auto"}, {false, u"off"}});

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
        return unknownValue(name, {"none", "add:1s", "full", "equal", "spread:20%", "decorrelated"});

    policy.jitter = {*kind};
    if (kind == Jitter::Kind::Add) {
        if (amount.text.isEmpty())
            return value.problem("needs the most to add, as in add:1s");
        return readDuration(policy.jitter.added, amount);
    }
    if (kind == Jitter::Kind::Spread) {
        const auto percent = amount.text.endsWith(u'%') ? parseDecimal(amount.text.chopped(1)) : std::nullopt;
        if (!percent || *percent > 100)
            return value.problem("needs a spread from 0% to 100%, as in spread:20%");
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
    case Jitter::Kind::Spread: return name + u':' + decimalText(policy.jitter.percent) + u'%';
    default: return name;
    }
}

Problem readTrigger(Triggers &triggers, Word item)
{
    const bool isClass = item.text.size() == 3 && item.text.endsWith(u"xx", Qt::CaseInsensitive);
    if (const std::optional<qint64> number = parseCount(isClass ? item.text.first(1) : item.text)) {
        const qint64 first = isClass ? *number * 100 : *number;
        if (first < Triggers::FirstStatus || first > Triggers::LastStatus)
            return item.problem(u"cannot name %1; statuses go from 100 to 599"_s.arg(excerpt(item.text)));
        for (int offset = 0; offset < (isClass ? 100 : 1); ++offset)
            triggers.add(static_cast<int>(first) + offset);
        return std::nullopt;
    }
    QStringList names{"a status", "5xx"};
    for (const FailureKind failure : Triggers::Failures) {
        names.append(nameOf(FailureNames, failure));
        if (sameWord(item.text, names.last())) {
            triggers.add(failure);
            return std::nullopt;
        }
    }
    return unknownValue(item, names);
}

Problem readTriggers(Policy &policy, Word value)
{
    policy.on = {};
    if (sameWord(value.text, u"none"))
        return std::nullopt;
    for (const Word &item : splitItems(value)) {
        if (item.text.isEmpty())
            return value.problem("has an empty item; write the list with no spaces, as in on=429,5xx");
        if (Problem problem = readTrigger(policy.on, item))
            return problem;
    }
    return std::nullopt;
}

QString writeTriggers(const Policy &policy)
{
    QStringList items;
    for (const FailureKind failure : Triggers::Failures) {
        if (policy.on.has(failure))
            items.append(nameOf(FailureNames, failure));
    }
    for (int first = Triggers::FirstStatus; first < Triggers::LastStatus; first += 100) {
        QStringList statuses;
        for (int status = first; status < first + 100; ++status) {
            if (policy.on.has(status))
                statuses.append(QString::number(status));
        }
        items += statuses.size() == 100 ? QStringList{u"%1xx"_s.arg(first / 100)} : statuses;
    }
    return items.isEmpty() ? u"none"_s : items.join(u',');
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

constexpr std::array Keys{
    PolicyKey{u"waits", only<Strategy::Scheduled>, readWaits, writeWaits},
    waitKey<&Policy::delay>(u"every", only<Strategy::Scheduled>),
    countKey<0>(u"attempts"),
    countKey<1>(u"retries"),
    waitKey<&Policy::delay>(u"delay", only<Strategy::Fixed, Strategy::Linear, Strategy::Exponential>),
    waitKey<&Policy::step>(u"step", only<Strategy::Linear>),
    PolicyKey{u"factor", only<Strategy::Exponential>, readFactor,
              [](const Policy &policy) { return decimalText(policy.factor); }},
    limitKey<&Policy::maxDelay, Zero::Allowed>(u"max-delay", retrying),
    PolicyKey{u"jitter", retrying, readJitter, writeJitter},
    limitKey<&Policy::window, Zero::Refused>(u"for", everyStrategy),
    limitKey<&Policy::deadline, Zero::Refused>(u"deadline", everyStrategy),
    limitKey<&Policy::timeout, Zero::Refused>(u"timeout", everyStrategy),
    PolicyKey{u"on", everyStrategy, readTriggers, writeTriggers},
    choiceKey<&Policy::hintMode, HintModeNames>(u"retry-after"),
    limitKey<&Policy::longestHint, Zero::Allowed>(u"max-retry-after", everyStrategy),
    choiceKey<&Policy::unsafe, UnsafeModeNames>(u"unsafe"),
    choiceKey<&Policy::addsIdempotencyKey, KeyModeNames>(u"idempotency-key"),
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
