#include "core/json/json_text.h"

#include "core/base/text.h"
#include "core/json/json_emitter.h"

namespace redial {

QString jsonEscaped(QStringView text)
{
    constexpr QStringView Special = u"\"\\\b\f\n\r\t";
    constexpr QStringView Letters = u"\"\\bfnrt";
    QString escaped;
    escaped.reserve(text.size());
    for (const QChar c : text) {
        if (c >= u' ' && c != u'"' && c != u'\\')
            escaped += c;
        else if (const qsizetype place = Special.indexOf(c); place >= 0)
            escaped.append(u'\\').append(Letters[place]);
        else
            escaped += u"\\u%1"_s.arg(int{c.unicode()}, 4, 16, QChar(u'0'));
    }
    return escaped;
}

QString jsonQuoted(QStringView text)
{
    return u'"' + jsonEscaped(text) + u'"';
}

std::optional<QString> compactJson(JsonValue value, qsizetype longest)
{
    if (qsizetype{value.nodeCount()} > longest)
        return std::nullopt;
    const QByteArray text = JsonEmitter(value).next(longest + 1);
    return text.size() <= longest ? std::optional(QString::fromUtf8(text)) : std::nullopt;
}

} // namespace redial
