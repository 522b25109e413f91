#include "core/lab/rate_limiter.h"

#include <cmath>

namespace redial {
namespace {

QByteArray wholeSeconds(Duration time)
{
    return QByteArray::number(std::max<qint64>(1, std::chrono::ceil<std::chrono::seconds>(time).count()));
}

} // namespace

RateLimiter::Verdict RateLimiter::admit(Duration now)
{
    const auto [isAllowed, remaining, reset] = take(now);

    // The header's window is whole seconds, so the quota is scaled to fit.
    const auto window = std::chrono::ceil<std::chrono::seconds>(m_limit.period);
    const auto quota = static_cast<qint64>(static_cast<double>(m_limit.quota) * toSeconds(window)
                                           / toSeconds(m_limit.period));
    Headers headers{
        {"RateLimit-Policy", "\"lab\";q=" + QByteArray::number(quota) + ";w=" + wholeSeconds(window)},
        {"RateLimit", "\"lab\";r=" + QByteArray::number(remaining) + ";t=" + wholeSeconds(reset)}};
    if (!isAllowed)
        headers.append("Retry-After", wholeSeconds(reset));
    return {isAllowed, headers};
}

RateLimiter::Standing RateLimiter::takeToken(Duration now)
{
    const double perSecond = static_cast<double>(m_limit.quota) / toSeconds(m_limit.period);
    // A microsecond's worth, so that rounding cannot refuse a client that came back just when it was told to.
    const double slack = std::min(perSecond * 1e-6, 0.01);
    m_used = std::max(0.0, m_used - toSeconds(now - m_since.value_or(now)) * perSecond);
    m_since = now;
    const auto tokens = [this] { return static_cast<double>(m_limit.burst) - m_used; };
    const bool isAllowed = tokens() + slack >= 1;
    if (isAllowed)
        ++m_used;
    const double whole = std::floor(tokens() + slack);
    return {isAllowed, static_cast<qint64>(whole), fromSeconds((whole + 1 - tokens()) / perSecond)};
}

RateLimiter::Standing RateLimiter::countInWindow(Duration now)
{
    const Duration first = m_since.value_or(now);
    const Duration start = now - (now - first) % m_limit.period;
    if (std::exchange(m_since, start) != start)
        m_used = 0;
    const bool isAllowed = m_used < static_cast<double>(m_limit.quota);
    if (isAllowed)
        ++m_used;
    return {isAllowed, m_limit.quota - static_cast<qint64>(m_used), start + m_limit.period - now};
}

} // namespace redial
