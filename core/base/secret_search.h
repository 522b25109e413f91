#pragma once

#include "core/base/secret_matcher.h"

namespace redial {

/// The matchers for a set of values. A matcher takes far longer to build than to run over one request, and
/// request after request has nearly the same secrets. So the values that last have a matcher of their own,
/// which is handed on from one search to the next.
class SecretSearch
{
public:
    /// Each thread keeps its latest few. The reference holds until that thread's next call.
    static const SecretSearch &of(const QSet<QString> &values);

    QList<Secrets::Span> find(QByteArrayView bytes, Secrets::Ending ending) const;
    qsizetype longestForm() const;

private:
    SecretSearch(const QSet<QString> &values, const SecretSearch *similar);

    QList<Secrets::Span> findBelow(QByteArrayView bytes, Secrets::Ending ending, int layers) const;

    QSet<QString> m_values;
    QSet<QString> m_lastingValues;
    std::shared_ptr<const SecretMatcher> m_lasting;
    std::shared_ptr<const SecretMatcher> m_others;
    /// How many values have been built again for want of a place among the lasting ones.
    qsizetype m_rebuilt = 0;
};

} // namespace redial
