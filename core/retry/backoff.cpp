#include "core/retry/backoff.h"

#include <cmath>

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

Duration uncappedDelay(const Policy &policy, Duration delay, qint64 retry)
{
    switch (policy.strategy) {
    case Strategy::Linear: return saturatingAdd(delay, scaled(policy.step, static_cast<double>(retry)));
    case Strategy::Exponential: return scaled(delay, power(policy.factor, retry));
    case Strategy::Scheduled:
        if (!policy.waits.isEmpty())
            return policy.waits[std::min<qint64>(retry, policy.waits.size() - 1)];
        break;
    case Strategy::None:
    case Strategy::Fixed: break;
    }
    return delay;
}

std::pair<Duration, Duration> jitterRange(const Jitter &jitter, Duration delay, Duration lastWait)
{
    switch (jitter.kind) {
    case Jitter::Kind::Add: return {delay, delay + jitter.added};
    case Jitter::Kind::Full: return {Duration::zero(), delay};
    case Jitter::Kind::Equal: return {delay / 2, delay};
    case Jitter::Kind::Spread:
        return {scaled(delay, 1 - jitter.percent / 100), scaled(delay, 1 + jitter.percent / 100)};
    case Jitter::Kind::Down: return {scaled(delay, 1 - jitter.percent / 100), delay};
    case Jitter::Kind::Decorrelated: return {delay, 3 * std::max(delay, lastWait)};
    case Jitter::Kind::Smooth:
    case Jitter::Kind::None: break;
    }
    return {delay, delay};
}

/// Retry n comes at a random point between n and n + 1 on a curve that doubles, so that the retries of many
/// clients spread evenly over time. A wait is the distance from the point before.
Backoff smoothBackoff(Duration delay, qint64 retry, Draw last, Draw draw)
{
    // Past this, every wait is Forever.
    const auto step = static_cast<double>(std::min<qint64>(retry, 200));
    const auto curve = [](double place) {
        return place <= 0 ? 0 : std::exp2(place) * std::tanh(std::sqrt(4 * place)) / 1.4;
    };
    const auto waitFor = [&](Draw before, Draw now) {
        return scaled(delay, curve(step + now.unit) - curve(step - 1 + before.unit));
    };
    return {waitFor(MiddleDraw, MiddleDraw), waitFor(MostDraw, LeastDraw), waitFor(LeastDraw, MostDraw),
            waitFor(last, draw)};
}

} // namespace

Backoff backoffFor(const Policy &policy, qint64 retry, const WaitContext &context, Draw draw)
{
    const Duration cap = policy.maxDelay.value_or(Forever);
    const Duration delay = context.isThrottled ? policy.throttleDelay.value_or(policy.delay) : policy.delay;
    Backoff raw;
    if (retry == 0 && policy.firstWait) {
        raw = {*policy.firstWait, *policy.firstWait, *policy.firstWait, *policy.firstWait};
    } else if (policy.jitter.kind == Jitter::Kind::Smooth) {
        raw = smoothBackoff(uncappedDelay(policy, delay, 0), retry, context.lastDraw, draw);
    } else {
        // Decorrelated jitter does its own growing, from the first delay.
        raw.nominal = uncappedDelay(policy, delay, policy.jitter.hasMemory() ? 0 : retry);
        std::tie(raw.least, raw.most) =
            jitterRange(policy.jitter, std::min(raw.nominal, cap), context.lastWait);
        raw.drawn = raw.least + scaled(raw.most - raw.least, draw.unit);
    }
    const auto bounded = [&](Duration wait) { return std::min(std::max(wait, policy.minDelay), cap); };
    return {std::min(raw.nominal, cap), bounded(raw.least), bounded(raw.most), bounded(raw.drawn),
            raw.nominal > cap || raw.drawn > cap};
}

} // namespace redial
