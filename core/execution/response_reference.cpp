#include "core/execution/response_reference.h"

#include "core/checks/extraction.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// Other clients let a name after a dot have hyphens, or be the number of an element.
QString strictPathOf(const QString &loose)
{
    static const QRegularExpression step(uR"(\.([^.\[\]*]+)|\[[^\]]*\]|.)"_s);
    QString path = u"$"_s;
    for (const QRegularExpressionMatch &match : step.globalMatch(loose)) {
        const QString name = match.captured(1);
        if (name.isEmpty())
            path += match.captured();
        else
            path += u"[%1%2]"_s.arg(jsonQuoted(name), parseCount(name) ? u',' + name : QString());
    }
    return path.replace(u".["_s, u"["_s);
}

Result<CapturedValue> valueAtPath(const QString &path, const Response &response, Memory &memory)
{
    const QString steps = path.startsWith(u".$") ? path.sliced(2) : path;
    Result<JsonPath> query = JsonPath::parse(u'$' + steps);
    if (const Result<JsonPath> lenient = query ? query : JsonPath::parse(strictPathOf(steps)))
        query = lenient;
    if (!query)
        return std::unexpected(Diagnostic{u"a path that is not JSONPath (%1)"_s.arg(query.error().message)});
    // A reference is resolved on the caller's thread, where a longer parse would be felt.
    if (response.body->size() > LargestCapture) {
        return std::unexpected(Diagnostic{
            u"a body over the limit of %1 for a reference; use @capture, which reads larger ones"_s.arg(
                describeSize(LargestCapture))});
    }
    return extractPath(*query, memory.bodyOf(response));
}

Result<CapturedValue> valueOfPart(const QString &part, const Response &response, Memory &memory)
{
    constexpr QStringView Body = u".response.body";
    constexpr QStringView Header = u".response.headers.";
    if (part.startsWith(Header))
        return extractHeader(response.headers, part.sliced(Header.size()).toUtf8());
    if (part == u".response.status")
        return CapturedValue{.text = QString::number(response.status)};
    const QString path = part.startsWith(Body) ? part.sliced(Body.size()) : part;
    if (path.isEmpty() || path == u".*")
        return extractBody(memory.bodyOf(response));
    if (path.startsWith(u"./"))
        return std::unexpected(Diagnostic{"an XPath, which Redial does not read"});
    return valueAtPath(path, response, memory);
}

} // namespace

ResponseReference ResponseReference::parse(const QString &text)
{
    qsizetype end = text.indexOf(u".response.");
    if (end < 0)
        end = std::ranges::find_if(text, [](QChar c) { return c == u'.' || c == u'['; }) - text.begin();
    return {text.first(end), text.sliced(end)};
}

Result<CapturedValue> ResponseReference::valueIn(const Response &response, Memory &memory) const
{
    Result<CapturedValue> value = valueOfPart(part, response, memory);
    if (value)
        return value;
    return std::unexpected(Diagnostic{u"found %1 in the response to %2 (%3)"_s.arg(
        value.error().message, excerpt(request), describeStatus(response.status))});
}

} // namespace redial
