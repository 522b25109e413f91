#include "core/retry/guard.h"

namespace redial {
namespace {

constexpr std::uint32_t RatioRetryCost = 100;

} // namespace

RetryGuard::RetryGuard(const GuardRules &rules) : m_rules(rules)
{
    const bool isRatio = rules.budget == GuardRules::Budget::Ratio;
    m_balance = isRatio ? RatioFloor * RatioRetryCost : rules.allowance;
    m_capacity = m_balance + (isRatio ? rules.allowance * RatioMemory : 0);
}

bool RetryGuard::admit(Ticket &ticket, Duration now)
{
    if (!m_openUntil)
        return true;
    if (now < *m_openUntil || m_probesStarted == m_rules.probes)
        return false;
    ++m_probesStarted;
    ticket.probeOf = m_openings;
    return true;
}

void RetryGuard::report(Ticket &ticket, Health health, Duration now)
{
    const bool isProbe = std::exchange(ticket.probeOf, 0) == m_openings;
    if (!m_rules.breaker)
        return;
    if (isClosed()) {
        if (health != Health::Unknown)
            m_faults = health == Health::Faulty ? m_faults + 1 : 0;
        if (m_faults >= *m_rules.breaker)
            open(now);
        return;
    }
    // Any other attempt began before the breaker opened, and is old news.
    if (!isProbe)
        return;
    if (health == Health::Faulty)
        open(now);
    else if (health == Health::Unknown)
        --m_probesStarted;
    else if (++m_probesPassed == m_rules.probes)
        m_openUntil.reset();
}

void RetryGuard::noteCall()
{
    if (m_rules.budget == GuardRules::Budget::Ratio)
        deposit(m_rules.allowance);
}

void RetryGuard::noteSuccess(const Ticket &ticket)
{
    if (m_rules.budget == GuardRules::Budget::Tokens)
        deposit(std::max(ticket.lastCost, 1U));
}

bool RetryGuard::payForRetry(Ticket &ticket, bool isThrottled)
{
    if (m_rules.budget == GuardRules::Budget::None)
        return true;
    const qint64 tokens = isThrottled ? m_rules.throttleCost.value_or(m_rules.retryCost) : m_rules.retryCost;
    const std::uint32_t cost =
        m_rules.budget == GuardRules::Budget::Ratio ? RatioRetryCost : static_cast<std::uint32_t>(tokens);
    if (m_balance < cost)
        return false;
    m_balance -= cost;
    ticket.lastCost = cost;
    return true;
}

void RetryGuard::open(Duration now)
{
    m_openUntil = saturatingAdd(now, m_rules.breakerWait);
    ++m_openings;
    m_faults = m_probesStarted = m_probesPassed = 0;
}

} // namespace redial
