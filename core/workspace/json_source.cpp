#include "core/workspace/json_source.h"

#include "core/base/text.h"
#include "core/json/json_document.h"
#include "core/json/json_excerpt.h"
#include "core/json/json_text.h"

namespace redial {
namespace {

bool isJsonSpace(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

qsizetype endOfJsonString(const QByteArray &text, qsizetype quote)
{
    qsizetype i = quote + 1;
    while (i < text.size() && text[i] != '"')
        i += text[i] == '\\' ? 2 : 1;
    return std::min(i + 1, text.size());
}

QByteArray withCommentsBlanked(QByteArray text)
{
    for (qsizetype i = 0; i < text.size();) {
        const QByteArrayView rest = QByteArrayView(text).sliced(i);
        if (!rest.startsWith("//") && !rest.startsWith("/*")) {
            i = rest.front() == '"' ? endOfJsonString(text, i) : i + 1;
            continue;
        }
        const bool isBlock = rest[1] == '*';
        const qsizetype close = isBlock ? rest.indexOf("*/", 2) : rest.indexOf('\n');
        if (isBlock && close < 0)
            break;
        const qsizetype size = close < 0 ? rest.size() : close + (isBlock ? 2 : 0);
        std::fill_n(text.begin() + i, size, ' ');
        i += size;
    }
    return text;
}

QByteArray withTrailingCommasBlanked(QByteArray text)
{
    qsizetype comma = -1;
    char previous = '\0';
    for (qsizetype i = 0; i < text.size(); i = text.at(i) == '"' ? endOfJsonString(text, i) : i + 1) {
        const char c = text.at(i);
        if ((c == '}' || c == ']') && comma >= 0)
            text[comma] = ' ';
        if (isJsonSpace(c))
            continue;
        // In {,} it trails nothing, and no member could be added after it.
        comma = c == ',' && previous != '{' ? i : -1;
        previous = c;
    }
    return text;
}

QString contentOfJsonString(const QByteArray &quoted)
{
    return fromUtf8(JsonDocument::parse(quoted)->root().text());
}

QByteArray withoutSpaceAtEnd(QByteArray text)
{
    while (!text.isEmpty() && isJsonSpace(text.back()))
        text.chop(1);
    return text;
}

} // namespace

Result<JsonSource> JsonSource::parse(QByteArray text)
{
    JsonSource source;
    source.m_lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    if (withCommentsBlanked(text).trimmed().isEmpty())
        text += (text.isEmpty() || text.endsWith('\n') ? QByteArray() : source.m_lineEnd) + "{}"
                + source.m_lineEnd;
    source.m_text = text;
    source.m_plain = withCommentsBlanked(text);

    const Result<JsonDocument> document = JsonDocument::parse(withTrailingCommasBlanked(source.m_plain));
    if (!document)
        return std::unexpected(document.error());
    if (document->root().type() != JsonType::Object)
        return std::unexpected(Diagnostic{"it must be one object, in { and }", source.skipSpace(0)});
    source.m_indent = source.indentAt(source.skipSpace(source.root() + 1));
    if (source.m_indent.isEmpty())
        source.m_indent = "  ";
    return source;
}

qsizetype JsonSource::skipSpace(qsizetype position) const
{
    return std::find_if_not(m_plain.begin() + position, m_plain.end(), isJsonSpace) - m_plain.begin();
}

qsizetype JsonSource::endOfValue(qsizetype start) const
{
    qsizetype depth = 0;
    for (qsizetype i = start;; i = m_plain[i] == '"' ? endOfJsonString(m_plain, i) : i + 1) {
        const char c = m_plain[i];
        if (depth == 0 && (isJsonSpace(c) || c == ',' || c == ':' || c == '}'))
            return i;
        if (c == '{' || c == '[')
            ++depth;
        else if ((c == '}' || c == ']') && --depth == 0)
            return i + 1;
    }
}

QList<JsonSource::Member> JsonSource::membersOf(qsizetype object) const
{
    QList<Member> members;
    for (qsizetype next = skipSpace(object + 1); m_plain[next] == '"';) {
        Member member{.start = next, .keyEnd = endOfValue(next)};
        member.key = contentOfJsonString(m_plain.sliced(next, member.keyEnd - next));
        member.valueStart = skipSpace(skipSpace(member.keyEnd) + 1);
        member.end = endOfValue(member.valueStart);
        members.append(member);
        next = skipSpace(member.end);
        if (m_plain[next] == ',')
            next = skipSpace(next + 1);
    }
    return members;
}

std::optional<QString> JsonSource::scalarOf(const Member &member) const
{
    if (QByteArrayView("{[n").contains(m_plain[member.valueStart]))
        return std::nullopt;
    const QByteArray text = m_plain.sliced(member.valueStart, member.end - member.valueStart);
    return isString(member) ? contentOfJsonString(text) : QString::fromLatin1(text);
}

QByteArray JsonSource::indentAt(qsizetype position) const
{
    const qsizetype start = m_text.lastIndexOf('\n', position) + 1;
    const auto isIndent = [](char c) { return c == ' ' || c == '\t'; };
    return m_text.sliced(start, std::find_if_not(m_text.begin() + start, m_text.end(), isIndent)
                                    - m_text.begin() - start);
}

QByteArray JsonSource::linesOf(const QList<Addition> &members, const QByteArray &indent) const
{
    QByteArrayList lines;
    for (const Addition &member : members) {
        lines.append(m_lineEnd + indent + jsonQuoted(member.key).toUtf8() + ": "
                     + QByteArray(member.value).replace('\n', '\n' + indent));
    }
    return lines.join(',');
}

QByteArray JsonSource::objectOf(const QList<Addition> &members) const
{
    return members.isEmpty() ? "{}"_ba : '{' + linesOf(members, m_indent) + m_lineEnd + '}';
}

QByteArray JsonSource::textOf(const Member &member, const Change &change) const
{
    const auto between = [this](qsizetype from, qsizetype to) { return m_text.sliced(from, to - from); };
    return (change.key ? jsonQuoted(*change.key).toUtf8() : between(member.start, member.keyEnd))
           + between(member.keyEnd, member.valueStart)
           + (change.value ? *change.value : between(member.valueStart, member.end));
}

QByteArray JsonSource::changed(qsizetype object, const QList<Change> &changes,
                               const QList<Addition> &additions) const
{
    const QList<Member> members = membersOf(object);
    qsizetype toFollow = additions.size() + std::ranges::count(changes, false, &Change::removes);

    QByteArray text;
    qsizetype copied = object;
    for (qsizetype i = 0; i < members.size(); ++i) {
        const Member &member = members[i];
        const QByteArray before = m_text.sliced(copied, member.start - copied);
        const qsizetype next = skipSpace(member.end);
        const bool hasComma = m_plain[next] == ',';
        const QByteArray beforeComma = m_text.sliced(member.end, hasComma ? next - member.end : 0);
        copied = hasComma ? next + 1 : member.end;
        if (changes[i].removes) {
            // What follows must not end up inside a comment that came before.
            text += (before.contains("//") ? before : withoutSpaceAtEnd(before)) + beforeComma;
            continue;
        }
        text += before + textOf(member, changes[i]) + beforeComma;
        if (--toFollow > 0 || (hasComma && i + 1 == members.size()))
            text += ',';
    }
    text += m_text.sliced(copied, endOfValue(object) - 1 - copied);
    if (additions.isEmpty())
        return text + '}';
    const QByteArray indent = indentAt(object);
    return withoutSpaceAtEnd(text) + linesOf(additions, indent + m_indent) + m_lineEnd + indent + '}';
}

QByteArray JsonSource::withRoot(const QByteArray &object) const
{
    return m_text.first(root()) + object + m_text.sliced(endOfValue(root()));
}

} // namespace redial
