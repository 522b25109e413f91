#include "core/http/headers.h"

#include "core/base/text.h"

#include <QHash>
#include <QRegularExpression>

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

bool isCredentialHeader(QByteArrayView name)
{
    static const QRegularExpression credential(
        u"authorization|cookie|secret|passw(or)?d|passphrase|api[-_]?key|access[-_]?key|token([-_]?(id|v?\\d+"
        u"))?$|"
        "(key|credentials?|jwt|session([-_]?id)?|signature|assertion)$|(^|[-_])(auth|authentication|pass|pwd)$"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression harmless(
        u"^access-control-|(idempotency|cache|surrogate|public|websocket|partition|routing)[-_]?key$"_s,
        QRegularExpression::CaseInsensitiveOption);
    // The same few names come with every request, and a pattern takes far longer than a look-up.
    constexpr qsizetype MostRemembered = 1000;
    thread_local QHash<QByteArray, bool> verdicts;
    if (const auto known = verdicts.constFind(QByteArray::fromRawData(name.data(), name.size()));
        known != verdicts.cend())
        return *known;
    if (verdicts.size() >= MostRemembered)
        verdicts.clear();
    const QString text = QString::fromLatin1(name);
    return *verdicts.insert(name.toByteArray(), text.contains(credential) && !text.contains(harmless));
}

bool isCredentialField(const QString &name, const QString &value)
{
    constexpr qsizetype ShortestKey = 20;
    // The token of a page is only a place in a list.
    static const QRegularExpression credential(
        uR"(^(?!.*(page|next|cursor|continuation|sync))(.*(passw(or)?d(\d|_?confirm\w*)?|passphrase|pwd|secret|token|)"
        uR"(assertion|(api|access|secret|private|subscription)[-_]?key|amz-signature)|pass|jwt|sig|signature)\]?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    // OAuth's code, or a function's key; but not an error's name or a program.
    static const QRegularExpression token(uR"(\A(?=\D*+\d)[\w.~+/=%-]++\z)"_s);
    if (value.size() >= ShortestKey && (name == u"key" || (name == u"code" && value.contains(token))))
        return true;
    return name.size() < 200 && name.contains(credential);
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
