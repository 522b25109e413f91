#include "core/base/secrets.h"

#include "core/base/secret_search.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace redial {
namespace {

using Span = Secrets::Span;

bool hidesNothing(QStringView value)
{
    constexpr auto Switches =
        std::to_array<QStringView>({u"true", u"false", u"yes", u"no", u"on", u"off", u"null"});
    // What history gives back is masked already.
    return value.size() < 2 || value.endsWith(Secrets::Mask)
           || std::ranges::any_of(Switches, [value](QStringView word) { return sameWord(word, value); });
}

} // namespace

void Secrets::add(const QString &value)
{
    // Headers and URLs drop the space around a value.
    if (const QString trimmed = value.trimmed(); !hidesNothing(trimmed))
        m_values.insert(trimmed);
}

void Secrets::add(const Secrets &others)
{
    if (isEmpty())
        m_values = others.m_values;
    else if (!m_values.contains(others.m_values))
        m_values.unite(others.m_values);
}

QString Secrets::masked(const QString &text) const
{
    if (isEmpty())
        return text;
    const QByteArray bytes = text.toUtf8();
    const QByteArray result = masked(bytes);
    return result == bytes ? text : QString::fromUtf8(result);
}

QByteArray Secrets::masked(const QByteArray &bytes, Ending ending) const
{
    const QList<Span> spans = spansIn(bytes, ending);
    if (spans.isEmpty())
        return bytes;
    const QByteArray mask = Mask.toUtf8();
    QByteArray result;
    qsizetype copied = 0;
    for (const Span span : spans) {
        result.append(bytes.constData() + copied, span.begin - copied).append(mask);
        copied = span.end;
    }
    return result.append(QByteArrayView(bytes).sliced(copied));
}

QList<Span> Secrets::spansIn(QByteArrayView bytes, Ending ending) const
{
    if (isEmpty() || bytes.isEmpty())
        return {};
    return SecretSearch::of(m_values).find(bytes, ending);
}

qsizetype Secrets::reach() const
{
    // A byte that is escaped layer on layer, such as %26amp%3B%23x41%3B, stays within this.
    constexpr qsizetype MostForOneByte = 32;
    constexpr qsizetype Neighbours = 4;
    return isEmpty() ? 0 : (SecretSearch::of(m_values).longestForm() + Neighbours) * MostForOneByte;
}

SecretFilter::SecretFilter(Secrets secrets) : m_secrets(std::move(secrets)), m_reach(m_secrets.reach()) {}

QByteArray SecretFilter::feed(QByteArrayView bytes)
{
    m_window.append(bytes);
    // Waiting for this much keeps the time linear, however small the pieces are.
    if (m_window.size() < 4 * m_reach)
        return {};
    return releaseUpTo(m_window.size() - m_reach, Secrets::Ending::Whole);
}

QByteArray SecretFilter::finish(Secrets::Ending ending)
{
    return releaseUpTo(m_window.size(), ending);
}

QByteArray SecretFilter::releaseUpTo(qsizetype end, Secrets::Ending ending)
{
    const QByteArray mask = Secrets::Mask.toUtf8();
    QByteArray result;
    const auto copyUpTo = [&](qsizetype position) {
        if (position <= m_released)
            return;
        result.append(m_window.constData() + m_released, position - m_released);
        m_endedInMask = false;
    };
    for (const Span span : m_secrets.spansIn(m_window, ending)) {
        if (span.end <= m_released || span.begin >= end)
            continue;
        copyUpTo(span.begin);
        if (!std::exchange(m_endedInMask, true))
            result.append(mask);
        m_released = span.end;
    }
    copyUpTo(end);

    m_released = std::min(end, m_reach);
    m_window.remove(0, end - m_released);
    return result;
}

} // namespace redial
