#pragma once

#include "core/base/result.h"

#include <QStringView>

#include <algorithm>
#include <chrono>

namespace redial {

using Duration = std::chrono::microseconds;
using Clock = std::chrono::steady_clock;

/// Where arithmetic saturates: about a century, which a double holds exactly and a sum cannot overflow.
inline constexpr Duration Forever = std::chrono::hours(24 * 365 * 100);
/// The longest duration that a user may type.
inline constexpr Duration LongestSetting = std::chrono::hours(24 * 365);

constexpr Duration saturatingAdd(Duration a, Duration b)
{
    return std::min(a + b, Forever);
}

/// The nearest duration between zero and Forever.
constexpr Duration fromMicroseconds(double count)
{
    if (!(count > 0))
        return Duration::zero();
    if (count >= static_cast<double>(Forever.count()))
        return Forever;
    return std::chrono::round<Duration>(std::chrono::duration<double, std::micro>(count));
}

constexpr Duration fromSeconds(double seconds)
{
    return fromMicroseconds(seconds * 1e6);
}

constexpr Duration scaled(Duration duration, double factor)
{
    return fromMicroseconds(static_cast<double>(duration.count()) * factor);
}

constexpr double toMilliseconds(Duration duration)
{
    return std::chrono::duration<double, std::milli>(duration).count();
}

constexpr double toSeconds(Duration duration)
{
    return std::chrono::duration<double>(duration).count();
}

inline Duration since(Clock::time_point start)
{
    return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

/// Reads `250ms`, `1.5s`, `2m`, `1h` or `0`. A message continues a sentence that names the setting.
Result<Duration> parseDuration(QStringView text);

/// The exact form that parseDuration reads back.
QString durationText(Duration duration);

/// A rounded form for people: "412 ms", "2.41 s", "3 min 5 s".
QString describeDuration(Duration duration);

} // namespace redial
