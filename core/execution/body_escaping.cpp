#include "core/execution/body_escaping.h"

#include "core/execution/url_escaping.h"
#include "core/httpfile/multipart.h"
#include "core/httpfile/outline.h"
#include "core/json/json_document.h"
#include "core/json/json_text.h"

namespace redial {
namespace {

using Syntax = BodyEscaper::Syntax;

Syntax syntaxOf(const QString &contentType)
{
    const QString type = contentType.left(contentType.indexOf(u';')).trimmed().toLower();
    if (type.isEmpty())
        return Syntax::Unknown;
    if (type.contains(u"json") || type.endsWith(u"graphql"))
        return Syntax::Json;
    if (type.endsWith(u"/xml") || type.endsWith(u"+xml"))
        return Syntax::Xml;
    return type == u"application/x-www-form-urlencoded" ? Syntax::Form : Syntax::Plain;
}

QString delimiterOf(const QString &contentType)
{
    const QString boundary = isMultipartType(contentType) ? boundaryOf(contentType) : QString();
    return boundary.isEmpty() ? boundary : u"--"_s + boundary;
}

/// Outside a string, a server's value is one JSON value, and so cannot add a member.
QString asOneJsonValue(const Piece &value)
{
    const Result<JsonDocument> json = JsonDocument::parse(value.text.toUtf8());
    const bool fits = json && (!value.isJsonString || json->root().type() == JsonType::Number);
    return fits ? value.text : jsonQuoted(value.text);
}

} // namespace

BodyEscaper::BodyEscaper(const QString &contentType)
    : m_syntax(syntaxOf(contentType)), m_boundary(delimiterOf(contentType))
{
}

Result<QString> BodyEscaper::land(const Pieces &pieces)
{
    if (isForm())
        return landInForm(pieces);
    QString body;
    for (const Piece &piece : pieces) {
        Result<QString> text = piece.isValue() ? escaped(piece) : piece.text;
        if (!text)
            return text;
        if (m_boundary.isEmpty())
            follow(*text);
        else
            followParts(*text);
        body += *text;
    }
    return body;
}

Result<QString> BodyEscaper::escaped(const Piece &value) const
{
    QString text = value.text;
    if (m_inPartHeaders)
        return text.replace(u'"', u"%22"_s).replace(u'\r', u"%0D"_s).replace(u'\n', u"%0A"_s);
    // Only the user's own value can be the boundary, as in --{{boundary}}.
    if (!m_boundary.isEmpty()
        && (value.isFromServer ? m_line.right(m_boundary.size()) + text : text).contains(m_boundary))
        return std::unexpected(Diagnostic{
            u"%1 holds the body's boundary; choose another boundary"_s.arg(braced(value.variable))});
    if (!m_hasBegun)
        return text;
    if (m_syntax == Syntax::Xml && m_inCdata)
        return text.replace(u"]]>"_s, u"]]]]><![CDATA[>"_s);
    if (m_syntax == Syntax::Xml)
        return text.toHtmlEscaped().replace(u'\'', u"&apos;"_s);
    if (m_syntax == Syntax::Json && m_inString)
        return jsonEscaped(text);
    return m_syntax == Syntax::Json && value.isFromServer ? asOneJsonValue(value) : text;
}

void BodyEscaper::follow(QStringView text)
{
    if (const QStringView start = text.trimmed(); !m_hasBegun && !start.isEmpty()) {
        m_hasBegun = true;
        if (m_syntax == Syntax::Unknown)
            m_syntax = start.startsWith(u'{') || start.startsWith(u'[') ? Syntax::Json : Syntax::Plain;
    }
    if (m_syntax == Syntax::Xml) {
        const qsizetype close = text.lastIndexOf(u"]]>");
        m_inCdata = (m_inCdata && close < 0) || text.lastIndexOf(u"<![CDATA[") > close;
    }
    if (m_syntax != Syntax::Json)
        return;
    for (const QChar c : text) {
        // No string spans lines, so a lone quote in a comment misleads only until the line ends.
        if (c == u'\n' || (c == u'"' && !m_afterBackslash))
            m_inString = c == u'"' && !m_inString;
        m_afterBackslash = c == u'\\' && !m_afterBackslash;
    }
}

void BodyEscaper::followParts(QStringView text)
{
    while (!text.isEmpty()) {
        const qsizetype end = text.indexOf(u'\n');
        const QStringView stretch = end < 0 ? text : text.first(end + 1);
        text = text.sliced(stretch.size());
        m_line += stretch;
        if (!m_inPartHeaders)
            follow(stretch);
        if (end >= 0)
            endPartLine();
    }
}

void BodyEscaper::endPartLine()
{
    constexpr QStringView TypeHeader = u"Content-Type:";
    const QString line = std::exchange(m_line, {}).trimmed();
    if (line == m_boundary) {
        m_inPartHeaders = true;
        m_partType = "text/plain";
    } else if (m_inPartHeaders && line.startsWith(TypeHeader, Qt::CaseInsensitive)) {
        m_partType = line.sliced(TypeHeader.size());
    } else if (m_inPartHeaders && line.isEmpty()) {
        startDocument(syntaxOf(m_partType));
    }
}

void BodyEscaper::startDocument(Syntax syntax)
{
    m_syntax = syntax == Syntax::Form ? Syntax::Plain : syntax;
    m_inPartHeaders = m_hasBegun = m_inString = m_afterBackslash = m_inCdata = false;
}

} // namespace redial
