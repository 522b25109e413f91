#include "core/audit/schedule_fit.h"

#include "core/retry/backoff.h"

#include <cmath>
#include <span>

namespace redial {
namespace {

using namespace std::chrono_literals;
using OwnWaits = std::vector<OwnWait>;

/// What a client can add to every wait: a new connection, or a new process.
constexpr Duration MostOverhead = 15ms;
constexpr Duration MostEarly = 2ms;

Duration mostLate(Duration wait)
{
    return std::min<Duration>(5ms + wait / 100, 30ms);
}

Duration meanOf(std::span<const OwnWait> waits)
{
    Duration sum{};
    for (const OwnWait &wait : waits)
        sum += wait.length;
    return sum / std::ssize(waits);
}

Duration longestOf(const OwnWaits &waits)
{
    return std::ranges::max(waits, {}, &OwnWait::length).length;
}

/// The round times that a wait this long could stand for, roundest first: 247 ms gives 200 ms and 240 ms.
/// The fewer waits there are, the rounder a time must be, or chance would fit one.
QList<Duration> roundTimesUnder(Duration seen, double scale, std::size_t waitCount)
{
    const double milliseconds = toMilliseconds(seen + MostEarly) / scale;
    if (milliseconds < 1)
        return {};
    const double leading = std::pow(10, std::floor(std::log10(milliseconds)));
    const std::array grains{leading, leading / 2, leading / 10, leading / 100};
    QList<Duration> times;
    for (const double grain : std::span(grains).first(std::min(waitCount - 1, grains.size()))) {
        const Duration time = fromMicroseconds(std::floor(milliseconds / grain) * grain * 1e3);
        if (time % 1ms == Duration::zero() && !times.contains(time))
            times.append(time);
    }
    return times;
}

Policy steadyPolicy(Strategy strategy, Duration delay, double factor = 2)
{
    Policy policy = Policy::of(strategy);
    policy.delay = delay;
    policy.factor = factor;
    policy.jitter = {};
    if (strategy == Strategy::Exponential)
        policy.maxDelay.reset();
    return policy;
}

bool givesWaits(const Policy &policy, const OwnWaits &waits)
{
    std::vector<Duration> excesses;
    for (const OwnWait &wait : waits) {
        excesses.push_back(wait.length - backoffFor(policy, wait.retry, {}, LeastDraw).drawn);
        if (excesses.back() < -MostEarly)
            return false;
    }
    const Duration overhead = std::min(std::ranges::min(excesses), MostOverhead);
    std::size_t late = 0;
    for (std::size_t index = 0; index < waits.size(); ++index)
        late += excesses[index] - overhead > mostLate(waits[index].length) ? 1 : 0;
    // A busy machine makes the odd wait late.
    return late <= waits.size() / 6;
}

QList<Policy> exponentialsFor(const OwnWaits &waits)
{
    QList<Policy> policies;
    // A cap would fit any last wait, so it takes two waits that reach it.
    const Duration plateau = std::min(waits.back().length, waits[waits.size() - 2].length);
    const QList<Duration> caps =
        waits.size() > 3 ? roundTimesUnder(plateau, 1, waits.size()) : QList<Duration>();
    constexpr std::array Factors{2.0, 3.0, 1.5, 4.0, 5.0, 10.0, 2.5, 1.6};
    for (const double factor : std::span(Factors).first(waits.size() > 3 ? Factors.size() : 3)) {
        // A later wait gives the delay more closely, unless it is capped.
        for (const OwnWait &anchor : {waits[2], waits[1]}) {
            const double growth = std::pow(factor, anchor.retry);
            for (const Duration delay : roundTimesUnder(anchor.length, growth, waits.size())) {
                Policy policy = steadyPolicy(Strategy::Exponential, delay, factor);
                policies.append(policy);
                for (const Duration cap : caps) {
                    policy.maxDelay = cap;
                    policies.append(policy);
                }
            }
        }
    }
    return policies;
}

QList<Policy> schedulesFor(const OwnWaits &waits)
{
    const OwnWait &first = waits.front();
    const OwnWait &last = waits.back();
    QList<Policy> policies;
    for (const Duration delay :
         roundTimesUnder(std::ranges::min(waits, {}, &OwnWait::length).length, 1, waits.size()))
        policies.append(steadyPolicy(Strategy::Fixed, delay));
    policies += exponentialsFor(waits);

    const auto steps = static_cast<double>(last.retry - first.retry);
    for (const Duration step :
         roundTimesUnder(last.length - first.length + mostLate(first.length), steps, waits.size())) {
        QList<Duration> delays{step};
        if (waits.size() > 3)
            delays +=
                QList{Duration::zero()} + roundTimesUnder(first.length - step * first.retry, 1, waits.size());
        for (const Duration delay : std::as_const(delays)) {
            policies.append(steadyPolicy(Strategy::Linear, delay));
            policies.last().step = step;
        }
    }
    return policies;
}

/// Some libraries retry at once the first time, and back off after that.
std::optional<Policy> fitAfterInstantRetry(const OwnWaits &waits)
{
    if (waits.front().retry != 0 || waits.front().length > MostOverhead)
        return std::nullopt;
    for (const Duration base : roundTimesUnder(waits[2].length, std::pow(2, waits[2].retry), waits.size())) {
        Policy policy = Policy::of(Strategy::Scheduled);
        policy.window.reset();
        policy.waits = {Duration::zero()};
        for (qint64 retry = 1; retry <= waits.back().retry; ++retry)
            policy.waits.append(scaled(base, std::pow(2, retry)));
        if (givesWaits(policy, waits))
            return policy;
    }
    return std::nullopt;
}

/// The log of the density of the waits under the policy.
std::optional<double> likelihoodOf(const Policy &policy, const OwnWaits &waits)
{
    constexpr Duration Slack = 10ms;
    double sum = 0;
    Duration before{};
    for (const OwnWait &wait : waits) {
        const Backoff backoff =
            backoffFor(policy, wait.retry, {std::exchange(before, wait.length)}, LeastDraw);
        if (wait.length < backoff.least - MostEarly || wait.length > backoff.most + Slack)
            return std::nullopt;
        sum -= std::log(toSeconds(backoff.most - backoff.least + Slack));
    }
    return sum;
}

/// Each with the log of how much rarer it is than the common kinds.
QList<std::pair<Jitter, double>> jittersFor(Duration delay)
{
    using Kind = Jitter::Kind;
    return {{{Kind::Full}, 0},           {{Kind::Equal}, 0},          {{Kind::Add, 1s}, 0.5},
            {{Kind::Add, delay}, 0.5},   {{Kind::Add, 100ms}, 1},     {{Kind::Spread, {}, 10}, 1},
            {{Kind::Spread, {}, 20}, 1}, {{Kind::Spread, {}, 25}, 1}, {{Kind::Spread, {}, 50}, 1},
            {{Kind::Decorrelated}, 1}};
}

/// Each with its rarity, as above.
QList<std::pair<Policy, double>> backoffsFor(const OwnWaits &waits)
{
    constexpr auto Delays = std::to_array<Duration>({10ms,  20ms,  25ms,  30ms,  40ms,  50ms,  100ms, 150ms,
                                                     200ms, 250ms, 300ms, 400ms, 500ms, 750ms, 1s,    2s,
                                                     3s,    4s,    5s,    10s,   15s,   20s,   30s,   60s});
    const auto *const cap = std::ranges::lower_bound(Delays, longestOf(waits) - 10ms);
    QList<std::pair<Policy, double>> backoffs;
    for (const Duration delay : Delays) {
        backoffs.append({steadyPolicy(Strategy::Fixed, delay), 0});
        backoffs.append({steadyPolicy(Strategy::Exponential, delay), 0});
        if (cap != Delays.end() && *cap > delay) {
            backoffs.append({backoffs.last().first, 2});
            backoffs.last().first.maxDelay = *cap;
        }
        for (const double factor : {1.5, 3.0})
            backoffs.append({steadyPolicy(Strategy::Exponential, delay, factor), 2});
    }
    return backoffs;
}

} // namespace

bool areImmediate(const OwnWaits &waits)
{
    constexpr qsizetype LongestBurst = 4;
    const auto isInstant = [](const OwnWait &wait) { return wait.length < 10ms; };
    qsizetype burst = 0;
    for (const OwnWait &wait : waits) {
        burst = isInstant(wait) ? burst + 1 : 0;
        // Short first waits may be the start of a backoff, but not once it has had time to grow.
        if (burst > LongestBurst && wait.retry > LongestBurst + 2)
            return true;
    }
    if (waits.size() < 3)
        return waits.size() == 2 && burst == 2;
    const std::span all(waits);
    const bool grows = meanOf(all.last(all.size() / 3)) > 2 * meanOf(all.first(all.size() / 3)) + 10ms;
    return meanOf(all) < 20ms && !grows;
}

std::optional<Policy> fitExactly(const OwnWaits &waits)
{
    // In shorter waits, jitter cannot be told from a timer's lateness.
    if (waits.size() < 3 || longestOf(waits) < 40ms)
        return std::nullopt;
    // The simplest and roundest come first.
    for (const Policy &policy : schedulesFor(waits)) {
        if (givesWaits(policy, waits))
            return policy;
    }
    return fitAfterInstantRetry(waits);
}

std::optional<Policy> fitWithJitter(const OwnWaits &waits)
{
    std::optional<std::pair<double, Policy>> best;
    // A low cap would let any strategy explain waits that are all alike.
    const bool areAlike =
        longestOf(waits) < scaled(std::ranges::min(waits, {}, &OwnWait::length).length, 1.1);
    for (auto &[policy, rarity] : backoffsFor(waits)) {
        if (areAlike && policy.strategy != Strategy::Fixed)
            continue;
        for (const auto &[jitter, jitterRarity] : jittersFor(policy.delay)) {
            policy.jitter = jitter;
            const std::optional<double> likelihood = likelihoodOf(policy, waits);
            const double score = likelihood.value_or(0) - rarity - jitterRarity;
            const bool isSensible =
                jitter.kind != Jitter::Kind::Decorrelated || policy.strategy == Strategy::Exponential;
            if (likelihood && isSensible && (!best || score > best->first))
                best.emplace(score, policy);
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

} // namespace redial
