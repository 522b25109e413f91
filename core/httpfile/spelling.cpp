#include "core/httpfile/spelling.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace redial {
namespace {

/// Such a sign would be taken for the one that may follow a directive's name.
bool startsWithSign(QStringView text)
{
    return text.startsWith(u'=') || text.startsWith(u':');
}

} // namespace

bool fitsOnLine(QStringView text)
{
    return std::ranges::none_of(text, [](QChar c) { return c < u' ' && c != u'\t'; }) && text.isValidUtf16();
}

QStringView withoutIndent(QStringView text)
{
    while (!text.isEmpty() && text.front().isSpace())
        text = text.sliced(1);
    return text;
}

QStringView withoutTrailingSpace(QStringView text)
{
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    return text;
}

QStringView takeWord(QStringView &rest)
{
    const QStringView word(rest.begin(), std::ranges::find_if(rest, [](QChar c) { return c.isSpace(); }));
    rest = withoutIndent(rest.sliced(word.size()));
    return word;
}

QString inQuotes(const QString &text)
{
    const QByteArray list = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    // Qt drops a byte order mark that starts a string, unless it is escaped.
    return QString::fromUtf8(list.sliced(1).chopped(1)).replace(QChar::ByteOrderMark, u"\\ufeff"_s);
}

std::optional<QString> takeQuoted(QStringView &rest)
{
    if (!rest.startsWith(u'"'))
        return std::nullopt;
    qsizetype close = 1;
    while (close < rest.size() && rest[close] != u'"')
        close += rest[close] == u'\\' ? 2 : 1;
    if (close >= rest.size())
        return std::nullopt;
    const QJsonArray list = QJsonDocument::fromJson('[' + rest.first(close + 1).toUtf8() + ']').array();
    if (list.isEmpty())
        return std::nullopt;
    rest = rest.sliced(close + 1);
    return list.first().toString();
}

QString readValue(QStringView text)
{
    QStringView rest = text.trimmed();
    const std::optional<QString> held = takeQuoted(rest);
    return held && rest.isEmpty() ? *held : text.trimmed().toString();
}

QString spellValue(const QString &value)
{
    return fitsOnLine(value) && !startsWithSign(value) && readValue(value) == value ? value : inQuotes(value);
}

Field readPair(QStringView text, QChar sign)
{
    QStringView rest = text.trimmed();
    if (const std::optional<QString> name = takeQuoted(rest); name && withoutIndent(rest).startsWith(sign))
        return {*name, readValue(withoutIndent(rest).sliced(1))};
    const qsizetype at = text.indexOf(sign);
    if (at < 0)
        return {text.trimmed().toString(), {}};
    return {text.first(at).trimmed().toString(), text.sliced(at + 1).trimmed().toString()};
}

QString spellPair(const Field &field, QChar sign)
{
    const QString between = sign == u':' ? u": "_s : u" %1 "_s.arg(sign);
    const QString plain = (field.name + between + field.value).trimmed();
    if (!startsWithSign(plain) && fitsOnLine(plain)
        && readPair(plain, sign) == Field{field.name, field.value})
        return plain;
    return inQuotes(field.name) + between + inQuotes(field.value);
}

} // namespace redial
