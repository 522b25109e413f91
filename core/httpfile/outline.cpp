#include "core/httpfile/outline.h"

#include "core/httpfile/directives.h"
#include "core/httpfile/line_syntax.h"
#include "core/httpfile/section_scanner.h"
#include "core/httpfile/spelling.h"

namespace redial {
namespace {

template <typename Text>
qsizetype endOfLine(const Text &text, qsizetype from)
{
    const auto ends = [](auto c) { return c == '\n' || c == '\r'; };
    return std::find_if(text.begin() + from, text.end(), ends) - text.begin();
}

std::vector<Outline::Line> splitLines(QByteArrayView bytes, QStringView characters)
{
    const std::u16string_view units(characters.utf16(), characters.size());
    std::vector<Outline::Line> lines;
    lines.reserve(bytes.count('\n') + 1);
    qsizetype byte = bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    qsizetype unit = 0;
    while (byte < bytes.size()) {
        const Span span{byte, endOfLine(bytes, byte)};
        const qsizetype unitEnd = endOfLine(units, unit);
        lines.push_back({characters.sliced(unit, unitEnd - unit), span});
        const int endSize = bytes.sliced(span.end).startsWith("\r\n") ? 2 : 1;
        byte = span.end + endSize;
        unit = unitEnd + endSize;
    }
    return lines;
}

} // namespace

Outline::Outline(const QByteArray &text)
    : characters(QString::fromUtf8(text)), size(text.size()), lines(splitLines(text, characters))
{
    for (int line = 0; line < lineCount();) {
        // Of separators in a row, the first that says anything is the title and the rest describe it.
        Block start{.first = line};
        for (; line < lineCount() && isSeparator(lines[line].text); ++line) {
            lines[line].role = Role::Separator;
            if (!start.titleLine || titleText(lines[*start.titleLine].text).isEmpty())
                start.titleLine = line;
        }
        const int first = line;
        while (line < lineCount() && !isSeparator(lines[line].text))
            ++line;
        scanSection(*this, first, line, start);
    }
}

bool Outline::Line::isRemark() const
{
    return role == Role::Comment
           || (role == Role::Directive && Directive::read(text)->topic == Topic::Unknown);
}

QList<int> Outline::linesOf(const Block &block, Role role) const
{
    QList<int> found;
    for (int line = block.first; line < block.end; ++line) {
        if (lines[line].role == role)
            found.append(line);
    }
    return found;
}

QList<QStringView> Outline::urlLines(const Block &block) const
{
    QList<QStringView> found{lines[block.requestLine].text};
    for (const int line : linesOf(block, Role::UrlPart))
        found.append(lines[line].text);
    return found;
}

QString Outline::titleOf(const Block &block) const
{
    return block.titleLine ? readValue(titleText(lines[*block.titleLine].text)) : QString();
}

bool isJsonType(QStringView contentType)
{
    return contentType.left(contentType.indexOf(u';')).contains(u"json", Qt::CaseInsensitive);
}

bool isFormType(QStringView contentType)
{
    return contentType.startsWith(u"application/x-www-form-urlencoded", Qt::CaseInsensitive);
}

bool isMultipartType(QStringView contentType)
{
    return contentType.startsWith(u"multipart/", Qt::CaseInsensitive);
}

bool allowsInnerComments(QStringView contentType)
{
    return isJsonType(contentType) || isFormType(contentType);
}

} // namespace redial
