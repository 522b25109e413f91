#include "core/base/secret_search.h"

#include "core/base/unescaped.h"

#include <algorithm>
#include <list>

namespace redial {
namespace {

using Spans = QList<Secrets::Span>;

Spans unitedSpans(const Spans &some, const Spans &others)
{
    Spans both;
    std::ranges::merge(some, others, std::back_inserter(both), {}, &Secrets::Span::end, &Secrets::Span::end);
    Spans united;
    for (const Secrets::Span span : std::as_const(both))
        appendSpan(united, span);
    return united;
}

std::shared_ptr<const SecretMatcher> matcherOf(const QSet<QString> &values)
{
    return values.isEmpty() ? nullptr : std::make_shared<SecretMatcher>(secretForms(values));
}

} // namespace

const SecretSearch &SecretSearch::of(const QSet<QString> &values)
{
    constexpr std::size_t MostKept = 4;
    thread_local std::list<SecretSearch> latest;

    if (const auto same = std::ranges::find(latest, values, &SecretSearch::m_values); same != latest.end()) {
        // Sets that share their data compare at once, the next time.
        same->m_values = values;
        latest.splice(latest.begin(), latest, same);
        return latest.front();
    }
    const SecretSearch *similar = nullptr;
    qsizetype mostShared = 0;
    for (const SecretSearch &search : latest) {
        const qsizetype shared = std::ranges::count_if(
            search.m_values, [&values](const QString &value) { return values.contains(value); });
        if (shared > mostShared) {
            mostShared = shared;
            similar = &search;
        }
    }
    latest.push_front(SecretSearch(values, similar));
    if (latest.size() > MostKept)
        latest.pop_back();
    return latest.front();
}

SecretSearch::SecretSearch(const QSet<QString> &values, const SecretSearch *similar) : m_values(values)
{
    if (similar) {
        const QSet<QString> recurring = values & similar->m_values;
        m_rebuilt = similar->m_rebuilt + recurring.size() - similar->m_lastingValues.size();
        // The lasting matcher is made anew once doing without that has cost as much.
        if (values.contains(similar->m_lastingValues) && m_rebuilt < recurring.size()) {
            m_lastingValues = similar->m_lastingValues;
            m_lasting = similar->m_lasting;
        } else {
            m_lastingValues = recurring;
            m_lasting = matcherOf(recurring);
            m_rebuilt = 0;
        }
    }
    m_others = matcherOf(values - m_lastingValues);
}

Spans SecretSearch::find(QByteArrayView bytes, Secrets::Ending ending) const
{
    return findBelow(bytes, ending, Unescaped::MostLayers);
}

qsizetype SecretSearch::longestForm() const
{
    return std::max(m_lasting ? m_lasting->longest() : 0, m_others ? m_others->longest() : 0);
}

Spans SecretSearch::findBelow(QByteArrayView bytes, Secrets::Ending ending, int layers) const
{
    const Spans plain = unitedSpans(m_lasting ? m_lasting->find(bytes, ending) : Spans(),
                                    m_others ? m_others->find(bytes, ending) : Spans());
    const std::optional<Unescaped> inner = layers > 0 ? Unescaped::of(bytes, ending) : std::nullopt;
    if (!inner)
        return plain;
    Spans escaped = findBelow(inner->bytes(), ending, layers - 1);
    for (Secrets::Span &span : escaped)
        span = {inner->sourceOf(span.begin), inner->sourceOf(span.end)};
    return unitedSpans(plain, escaped);
}

} // namespace redial
