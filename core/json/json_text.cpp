#include "core/json/json_text.h"

#include "core/base/text.h"
#include "core/json/json_excerpt.h"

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
    struct Open {
        std::vector<JsonValue> children;
        bool isObject = false;
        std::size_t written = 0;
    };
    if (qsizetype{value.nodeCount()} > longest)
        return std::nullopt;

    // A stack of our own, since a document may have any depth.
    std::vector<Open> open;
    QString text;
    const auto begin = [&](JsonValue next) {
        if (next.isContainer()) {
            open.push_back({next.children(), next.type() == JsonType::Object});
            text += open.back().isObject ? u'{' : u'[';
        } else {
            text +=
                next.type() == JsonType::String ? jsonQuoted(fromUtf8(next.text())) : fromUtf8(next.text());
        }
    };
    begin(value);
    while (!open.empty() && text.size() <= longest) {
        Open &parent = open.back();
        if (parent.written == parent.children.size()) {
            text += parent.isObject ? u'}' : u']';
            open.pop_back();
            continue;
        }
        if (parent.written > 0)
            text += u',';
        const JsonValue child = parent.children[parent.written++];
        if (parent.isObject)
            text += jsonQuoted(fromUtf8(child.key())) + u':';
        begin(child);
    }
    return text.size() <= longest ? std::optional(text) : std::nullopt;
}

} // namespace redial
