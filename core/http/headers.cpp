#include "core/http/headers.h"

#include <QHash>
#include <QString>

#include <algorithm>

namespace redial {
namespace {

void join(QByteArray &joined, const Header &field)
{
    joined += field.is("Cookie") ? "; " : ", ";
    joined += field.value;
}

template <typename Predicate>
qsizetype firstWhere(QStringView text, Predicate predicate)
{
    const auto *const found = std::ranges::find_if(text, predicate);
    return found == text.end() ? -1 : found - text.begin();
}

} // namespace

bool Headers::contains(QByteArrayView name) const
{
    return std::ranges::any_of(m_fields, [name](const Header &field) { return field.is(name); });
}

std::optional<QByteArray> Headers::value(QByteArrayView name) const
{
    std::optional<QByteArray> result;
    for (const Header &field : m_fields) {
        if (!field.is(name))
            continue;
        if (result)
            join(*result, field);
        else
            result = field.value;
    }
    return result;
}

void Headers::appendIfAbsent(const QByteArray &name, const QByteArray &value)
{
    if (!contains(name))
        append(name, value);
}

void Headers::remove(QByteArrayView name)
{
    removeIf([name](const Header &field) { return field.is(name); });
}

Headers Headers::joined() const
{
    Headers result;
    QHash<QByteArray, qsizetype> places;
    for (const Header &field : m_fields) {
        const QByteArray key = field.name.toLower();
        if (const auto place = places.constFind(key); place != places.constEnd()) {
            join(result.m_fields[*place].value, field);
        } else {
            places.insert(key, result.m_fields.size());
            result.m_fields.append(field);
        }
    }
    return result;
}

qsizetype firstNonToken(QStringView text)
{
    return firstWhere(text, [](QChar c) {
        return c <= u' ' || c > u'~' || QStringView(u"\"(),/:;<=>?@[\\]{}").contains(c);
    });
}

qsizetype firstControl(QStringView text)
{
    return firstWhere(text, [](QChar c) { return (c < u' ' && c != u'\t') || c == u'\x7f'; });
}

} // namespace redial
