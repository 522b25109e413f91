#include "core/retry/backoff.h"

namespace redial {
namespace {

/// By squaring, as std::pow may round differently from one C library to the next.
double power(double base, qint64 exponent)
{
    double result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1)
            result *= base;
        base *= base;
    }
    return result;
}

Duration uncappedDelay(const Policy &policy, qint64 retry)
{
    switch (policy.strategy) {
    case Strategy::Linear:
        return saturatingAdd(policy.delay, scaled(policy.step, static_cast<double>(retry)));
    case Strategy::Exponential: return scaled(policy.delay, power(policy.factor, retry));
    case Strategy::Scheduled:
        if (!policy.waits.isEmpty())
            return policy.waits[std::min<qint64>(retry, policy.waits.size() - 1)];
        break;
    case Strategy::None:
    case Strategy::Fixed: break;
    }
    return policy.delay;
}

std::pair<Duration, Duration> jitterRange(const Jitter &jitter, Duration delay, Duration lastWait)
{
    switch (jitter.kind) {
    case Jitter::Kind::Add: return {delay, delay + jitter.added};
    case Jitter::Kind::Full: return {Duration::zero(), delay};
    case Jitter::Kind::Equal: return {delay / 2, delay};
    case Jitter::Kind::Spread:
        return {scaled(delay, 1 - jitter.percent / 100), scaled(delay, 1 + jitter.percent / 100)};
    case Jitter::Kind::Decorrelated: return {delay, 3 * std::max(delay, lastWait)};
    case Jitter::Kind::None: break;
    }
    return {delay, delay};
}

} // namespace

Backoff backoffFor(const Policy &policy, qint64 retry, Duration lastWait, Draw draw)
{
    const Duration cap = policy.maxDelay.value_or(Forever);
    // Decorrelated jitter does its own growing, from the first delay.
    const Duration uncapped =
        uncappedDelay(policy, policy.jitter.kind == Jitter::Kind::Decorrelated ? 0 : retry);
    const Duration nominal = std::min(uncapped, cap);
    const auto [least, most] = jitterRange(policy.jitter, nominal, lastWait);
    const Duration drawn = least + scaled(most - least, draw.unit);
    return {nominal, least, std::min(most, cap), std::min(drawn, cap), uncapped > cap || drawn > cap};
}

} // namespace redial
