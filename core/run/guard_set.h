#pragma once

#include "core/retry/guard.h"

#include <QUrl>

#include <map>

namespace redial {

/// The budgets and breakers that runs share: one for each origin and set of rules. It has no lock, so those
/// runs must be one client's.
class GuardSet
{
public:
    RetryGuard &guardFor(const QUrl &url, const GuardRules &rules);
    /// The clock of its guards.
    Duration now() const { return since(m_start); }

private:
    Clock::time_point m_start = Clock::now();
    std::multimap<QString, RetryGuard> m_guards;
};

} // namespace redial
