#include "core/httpfile/line_syntax.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/parameters.h"
#include "core/httpfile/request_line.h"
#include "core/httpfile/spelling.h"

#include <QRegularExpression>

namespace redial {
namespace {

bool lineMatches(const QRegularExpression &pattern, QStringView line)
{
    return pattern.match(line.toString()).hasMatch();
}

} // namespace

bool isSeparator(QStringView line)
{
    // Files that were joined end to end have a byte order mark before each.
    return withoutIndent(line.sliced(line.startsWith(QChar::ByteOrderMark) ? 1 : 0)).startsWith(u"###");
}

QStringView titleText(QStringView separator)
{
    QStringView title = withoutTrailingSpace(separator.sliced(separator.indexOf(u'#')));
    while (title.startsWith(u'#'))
        title = title.sliced(1);
    if (title.endsWith(u"###")) {
        while (title.endsWith(u'#'))
            title.chop(1);
    }
    return title.trimmed();
}

QString separatorLine(const QString &title)
{
    if (title.isEmpty())
        return u"###"_s;
    return u"### "_s + (title.endsWith(u"###") ? inQuotes(title) : spellValue(title));
}

std::optional<QStringView> commentOf(QStringView line)
{
    line = withoutIndent(line);
    if (!line.startsWith(u'#') && !line.startsWith(u"//"))
        return std::nullopt;
    const QChar mark = line.front();
    while (line.startsWith(mark))
        line = line.sliced(1);
    return line.trimmed();
}

std::optional<Field> variableOf(QStringView line)
{
    line = withoutIndent(line);
    const qsizetype sign = line.startsWith(u'@') ? line.indexOf(u'=') : -1;
    if (sign < 0)
        return std::nullopt;
    QStringView before = line.first(line[sign - 1] == u':' ? sign - 1 : sign).sliced(1);
    const QStringView name = takeWord(before);
    if (name.isEmpty() || !before.isEmpty())
        return std::nullopt;
    return Field{name.toString(), line.sliced(sign + 1).trimmed().toString()};
}

std::optional<BodyPiece> includeOf(QStringView line)
{
    if (!line.startsWith(u'<') && !line.startsWith(u"gql "))
        return std::nullopt;
    QStringView mark = takeWord(line);
    if (mark == u"gql") {
        mark = takeWord(line);
        mark = mark == u"<" ? mark : takeWord(line);
    }
    if (line.isEmpty() || (mark != u"<" && !mark.startsWith(u"<@")))
        return std::nullopt;
    return BodyPiece{mark == u"<" ? BodyPiece::Kind::File : BodyPiece::Kind::FileWithVariables,
                     readValue(line)};
}

QString includeLine(const QString &path, bool hasVariables)
{
    return (hasVariables ? u"<@ "_s : u"< "_s) + (path.startsWith(u"{%") ? inQuotes(path) : spellValue(path));
}

std::optional<QStringView> assertionOf(QStringView line)
{
    line = withoutIndent(line);
    if (!line.startsWith(u"??") || line.size() < 3 || !(line[2].isSpace() || line[2].isLetter()))
        return std::nullopt;
    return line.sliced(2).trimmed();
}

Field headerOf(QStringView line)
{
    if (const std::optional<Directive> directive = Directive::read(line))
        return directive->pair(u':');
    const qsizetype colon = line.indexOf(u':');
    if (colon < 0)
        return {line.trimmed().toString(), {}};
    return {line.first(colon).trimmed().toString(), withoutIndent(line.sliced(colon + 1)).toString()};
}

QString headerLine(const Field &header)
{
    const QString line = header.name + (header.value.isEmpty() ? u":"_s : u": "_s) + header.value;
    const bool isPlain = isHeaderName(header.name) && fitsOnLine(line) && !commentOf(line)
                         && !continuesUrl(line, {}) && headerOf(line) == header;
    return isPlain ? line : pairDirective(Topic::Header, header);
}

bool isHeaderName(QStringView name)
{
    return !name.isEmpty() && (firstNonToken(name) < 0 || firstNonToken(withVariablesBlanked(name)) < 0);
}

bool opensScript(QStringView line)
{
    line = withoutIndent(line);
    return (line.startsWith(u'<') || line.startsWith(u'>'))
           && withoutIndent(line.sliced(1)).startsWith(u"{%");
}

bool opensScriptBlock(QStringView line)
{
    static const QRegularExpression opening(
        uR"(^\{\{(@js\s*)?[+@]?(request|streaming|response|responseLogging|after)?$)"_s);
    line = line.trimmed();
    return line.startsWith(u"{{") && lineMatches(opening, line);
}

bool namesScript(QStringView line)
{
    static const QRegularExpression script(uR"(^([<>]\s.*\.([cm]?js|ts|lua)|>\s+\.\.?/\S+)$)"_s);
    return (line.startsWith(u'<') || line.startsWith(u'>')) && lineMatches(script, line.trimmed());
}

bool namesResponseFile(QStringView line)
{
    static const QRegularExpression file(uR"(^(<>\s+\S|>>!\s*\S|>>\s+([./{]|\S+$)))"_s);
    return (line.startsWith(u"<>") || line.startsWith(u">>")) && lineMatches(file, line.trimmed());
}

bool isStatusLine(QStringView line)
{
    static const QRegularExpression status(uR"(^HTTP/[\d.]+\s+\d{3}(\s|$))"_s);
    return line.startsWith(u"HTTP/") && lineMatches(status, line);
}

bool isPlainBodyLine(QStringView line)
{
    const bool isLikeHandler = line.startsWith(u"> ") || line.startsWith(u"< ") || line.startsWith(u"??");
    return fitsOnLine(line) && !isLikeHandler && !isSeparator(line) && !commentOf(line) && !variableOf(line)
           && !includeOf(line) && !assertionOf(line) && !opensScript(line) && !opensScriptBlock(line)
           && !namesScript(line) && !namesResponseFile(line) && !isStatusLine(line)
           && !isClearlyRequestLine(line);
}

} // namespace redial
