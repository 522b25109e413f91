#include "core/httpfile/request_line.h"

#include "core/base/text.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/spelling.h"

#include <algorithm>
#include <array>

namespace redial {
namespace {

constexpr auto KnownMethods = std::to_array<QStringView>(
    {u"GET",   u"POST",    u"PUT",   u"PATCH",   u"DELETE", u"HEAD",     u"OPTIONS",
     u"TRACE", u"CONNECT", u"QUERY", u"GRAPHQL", u"PURGE",  u"PROPFIND", u"PROPPATCH",
     u"MKCOL", u"COPY",    u"MOVE",  u"LOCK",    u"UNLOCK", u"REPORT",   u"SEARCH"});

bool isKnownMethod(QStringView word)
{
    return std::ranges::any_of(KnownMethods, [word](QStringView method) {
        return method.size() == word.size() && sameWord(method, word);
    });
}

bool isCapitalWord(QStringView word)
{
    const auto isCapital = [](QChar c) { return c >= u'A' && c <= u'Z'; };
    return !word.isEmpty() && isCapital(word.front())
           && std::ranges::all_of(word, [&](QChar c) { return isCapital(c) || c == u'-' || c == u'_'; });
}

bool hasWebScheme(QStringView text)
{
    return text.startsWith(u"http://", Qt::CaseInsensitive)
           || text.startsWith(u"https://", Qt::CaseInsensitive);
}

bool startsLikeUrl(QStringView text)
{
    return text.startsWith(u'/') || text.startsWith(u"{{") || hasWebScheme(text);
}

bool isMethodBefore(QStringView word, QStringView rest)
{
    if (isKnownMethod(word))
        return true;
    if (rest.isEmpty())
        return false;
    const bool isVariable = word.startsWith(u"{{") && word.indexOf(u"}}") == word.size() - 2;
    return isCapitalWord(word)
           || (startsLikeUrl(rest) && (isVariable || isCapitalWord(word.toString().toUpper())));
}

/// Takes ` HTTP/1.1` or ` HTTP/2 (Prior Knowledge)` off the end.
QStringView takeVersion(QStringView &line)
{
    constexpr QStringView PriorKnowledge = u" (Prior Knowledge)";
    QStringView head = withoutTrailingSpace(line);
    if (head.endsWith(PriorKnowledge, Qt::CaseInsensitive))
        head.chop(PriorKnowledge.size());
    const qsizetype end = head.size();
    while (!head.isEmpty() && (head.back().isDigit() || head.back() == u'.'))
        head.chop(1);
    if (head.size() == end || !head.endsWith(u"HTTP/", Qt::CaseInsensitive))
        return {};
    head.chop(5);
    if (head.isEmpty() || !head.back().isSpace())
        return {};
    const QStringView version = line.sliced(withoutTrailingSpace(head).size());
    line.chop(version.size());
    return version;
}

std::optional<QString> takeMethod(QStringView &line)
{
    QStringView rest = line;
    std::optional<QString> method = takeQuoted(rest);
    if (method) {
        if (rest.trimmed().isEmpty() || !rest.front().isSpace())
            return std::nullopt;
    } else if (const QStringView word = takeWord(rest); isMethodBefore(word, rest)) {
        method = word.toString();
    } else {
        return std::nullopt;
    }
    line = withoutIndent(rest);
    return method;
}

} // namespace

RequestLine RequestLine::read(const QList<QStringView> &lines)
{
    RequestLine result;
    QStringView rest = withoutIndent(lines.first());
    result.version = takeVersion(rest).toString();
    const std::optional<QString> method = takeMethod(rest);
    result.hasMethod = method.has_value();
    result.method = method.value_or(u"GET"_s);

    // Space at the end is kept, so that a URL can be typed through it without needing quotes.
    const bool isQuoted = rest.startsWith(u'"');
    result.url = isQuoted || lines.size() > 1 ? readValue(rest) : rest.toString();
    for (QStringView part : lines.sliced(1)) {
        if (const QStringView version = takeVersion(part); !version.isEmpty())
            result.version = version.toString();
        result.url += part.trimmed();
    }
    return result;
}

QString RequestLine::text() const
{
    const auto readsBack = [this](const QString &line) {
        const RequestLine back = read({line});
        return fitsOnLine(line) && back.method == method && back.url == url;
    };
    if (!hasMethod && hasWebScheme(url) && readsBack(url + version))
        return url + version;
    const bool isPlainMethod = isKnownMethod(method) || isCapitalWord(method)
                               || (method.startsWith(u"{{") && readsBack(method + u' ' + url + version));
    const QString start = isPlainMethod ? method : inQuotes(method);
    const QString plain = start + (url.isEmpty() ? QString() : u' ' + url) + version;
    return readsBack(plain) ? plain : start + u' ' + inQuotes(url) + version;
}

QStringList RequestLine::linesLike(const QList<QStringView> &old) const
{
    const qsizetype query = withVariablesBlanked(url).indexOf(u'?');
    if (old.size() == 1 || query <= 0 || url.contains(u' ') || !fitsOnLine(url))
        return {text()};
    const QString indent = old[1].chopped(withoutIndent(old[1]).size()).toString();
    QStringList lines{RequestLine{method, url.first(query), {}, hasMethod}.text()};
    for (const QString &pair : splitPairs(url.sliced(query + 1)))
        lines.append(indent + (lines.size() == 1 ? u'?' : u'&') + pair);
    (withoutTrailingSpace(old.first()).endsWith(version.trimmed()) ? lines.first() : lines.last()) += version;
    return lines;
}

bool isClearlyRequestLine(QStringView line)
{
    if (line.isEmpty() || !line.front().isLetter())
        return false;
    const QStringView method = takeWord(line);
    if (line.isEmpty() || !isKnownMethod(method))
        return false;
    const bool hasVersion = !takeVersion(line).isEmpty();
    const bool isLikeUrl = startsLikeUrl(line);
    const QStringView target = takeWord(line);
    if (!isCapitalWord(method))
        return hasWebScheme(target) || (isLikeUrl && line.isEmpty());
    const bool isLikeHost = target.contains(u'.') || target.contains(u':') || target.contains(u'/');
    return isLikeUrl || hasVersion || (isLikeHost && line.isEmpty());
}

bool isBareUrl(QStringView line)
{
    if (!hasWebScheme(line))
        return false;
    takeVersion(line);
    takeWord(line);
    return line.isEmpty();
}

bool continuesUrl(QStringView line, QStringView above)
{
    const QStringView part = line.trimmed();
    if (part.startsWith(u'?') || part.startsWith(u'&'))
        return true;
    if (part.isEmpty() || !line.front().isSpace())
        return false;
    above = withoutTrailingSpace(above);
    return part.startsWith(u'/') || part.startsWith(u"HTTP/") || above.endsWith(u'?') || above.endsWith(u'&');
}

} // namespace redial
