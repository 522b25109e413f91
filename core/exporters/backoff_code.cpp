#include "core/exporters/backoff_code.h"

#include <cmath>

namespace redial {
namespace {

QString delayCode(const Policy &policy, const Dialect &dialect)
{
    const QString first = secondsText(policy.waits.value(0, policy.delay));
    if (policy.jitter.kind == Jitter::Kind::Decorrelated)
        return first;
    if (policy.strategy == Strategy::Linear)
        return u"%1 + %2 * retry"_s.arg(first, secondsText(policy.step));
    if (policy.strategy == Strategy::Exponential && policy.factor > 1) {
        // Past this the power would overflow, which Python takes for an error.
        const auto highest = static_cast<qint64>(std::log(1e100) / std::log(policy.factor));
        const QString exponent = policy.attempts.value_or(LLONG_MAX) <= highest
                                     ? u"retry"_s
                                     : dialect.least.arg(u"retry", QString::number(highest));
        return first + u" * "_s + dialect.power.arg(decimalText(policy.factor), exponent);
    }
    if (policy.strategy != Strategy::Scheduled || policy.waits.size() < 2)
        return first;
    QStringList waits;
    std::ranges::transform(policy.waits, std::back_inserter(waits), secondsText);
    return dialect.pickedByRetry.arg(waits.join(u", "), QString::number(waits.size() - 1));
}

QString jitterCode(const Jitter &jitter, const Dialect &dialect)
{
    const auto between = [&dialect](double least, double most) {
        return u"delay * "_s + dialect.uniform.arg(QString::number(least), QString::number(most));
    };
    switch (jitter.kind) {
    case Jitter::Kind::Add: return u"delay + "_s + dialect.uniform.arg(u"0", secondsText(jitter.added));
    case Jitter::Kind::Full: return dialect.uniform.arg(u"0", u"delay");
    case Jitter::Kind::Equal: return dialect.uniform.arg(u"delay / 2", u"delay");
    case Jitter::Kind::Spread: return between(1 - jitter.percent / 100, 1 + jitter.percent / 100);
    case Jitter::Kind::Down: return between(1 - jitter.percent / 100, 1);
    case Jitter::Kind::Smooth: return between(0.5, 1);
    case Jitter::Kind::Decorrelated:
        return dialect.uniform.arg(u"delay", u"3 * "_s + dialect.most.arg(u"delay", u"previous"));
    case Jitter::Kind::None: break;
    }
    return {};
}

} // namespace

BackoffCode BackoffCode::of(const Policy &policy, const Dialect &dialect)
{
    const auto capped = [&](const QString &wait) {
        return policy.maxDelay ? dialect.least.arg(wait, secondsText(*policy.maxDelay)) : wait;
    };
    BackoffCode code{capped(delayCode(policy, dialect)), jitterCode(policy.jitter, dialect)};
    const Jitter::Kind jitter = policy.jitter.kind;
    if (code.wait.isEmpty())
        std::swap(code.delay, code.wait);
    else if (jitter == Jitter::Kind::Add || jitter == Jitter::Kind::Spread
             || jitter == Jitter::Kind::Decorrelated)
        code.wait = capped(code.wait);
    if (policy.firstWait && jitter != Jitter::Kind::Decorrelated)
        code.wait = dialect.choice.arg(
            u"retry == 0", secondsText(std::min(*policy.firstWait, policy.maxDelay.value_or(Forever))),
            code.wait);
    if (policy.minDelay > Duration::zero())
        code.wait = dialect.most.arg(
            code.wait, secondsText(std::min(policy.minDelay, policy.maxDelay.value_or(Forever))));
    return code;
}

} // namespace redial
