#include "core/run/guard_set.h"

#include "core/base/text.h"
#include "core/http/url.h"

namespace redial {

RetryGuard &GuardSet::guardFor(const QUrl &url, const GuardRules &rules)
{
    const QString origin = u"%1 %2 %3"_s.arg(url.scheme(), url.host(), QString::number(portOf(url)));
    const auto [first, end] = m_guards.equal_range(origin);
    const auto found =
        std::find_if(first, end, [&rules](const auto &entry) { return entry.second.rules() == rules; });
    return (found != end ? found : m_guards.emplace(origin, rules))->second;
}

} // namespace redial
