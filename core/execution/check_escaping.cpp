#include "core/execution/check_escaping.h"

#include "core/execution/body_escaping.h"
#include "core/httpfile/spelling.h"
#include "core/json/json_document.h"
#include "core/json/json_text.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// As JSON if it reads as a number or the like, and otherwise as a string.
QString checkLiteralOf(const Piece &value)
{
    const Result<JsonDocument> json = JsonDocument::parse(value.text.toUtf8());
    const bool staysBare = !value.isJsonString && json && json->root().type() != JsonType::String
                           && value.text.trimmed() == value.text;
    return staysBare ? value.text : jsonQuoted(value.text);
}

/// Writes a check up to the end of its operator.
class SubjectWriter
{
public:
    const QString &text() const { return m_text; }
    /// Empty until it has been met.
    const QString &operatorName() const { return m_operator; }

    /// Returns what follows the operator.
    QString write(const QString &source)
    {
        static const QRegularExpression operation(uR"(\G(?:([=!<>]=|[<>])|\s(contains|matches)(?=\s)))"_s,
                                                  QRegularExpression::CaseInsensitiveOption);
        for (qsizetype i = 0; i < source.size(); ++i) {
            const QChar c = source[i];
            if (m_quote.isNull() && m_depth == 0 && (c.isSpace() || QStringView(u"=!<>").contains(c))) {
                if (const QRegularExpressionMatch match = operation.match(source, i); match.hasMatch()) {
                    m_operator = match.captured().trimmed().toLower();
                    m_text += match.captured();
                    return source.sliced(match.capturedEnd());
                }
            }
            follow(c);
        }
        return {};
    }

    Result<QString> escaped(const Piece &value) const
    {
        static const QRegularExpression word(uR"(\A[\w-]+\z)"_s);
        if (m_quote == u'\'')
            return jsonEscaped(value.text).replace(u"\\\""_s, u"\""_s).replace(u'\'', u"\\'"_s);
        if (m_quote == u'"')
            return jsonEscaped(value.text);
        if (m_depth > 0 && !m_text.endsWith(u'.'))
            return checkLiteralOf(value);
        if (!value.isFromServer || word.match(value.text).hasMatch())
            return value.text;
        return std::unexpected(Diagnostic{
            u"%1 came from a server, and is not one word; put it in brackets, as in $[\"%1\"]"_s.arg(
                braced(value.variable))});
    }

private:
    void follow(QChar c)
    {
        m_text += c;
        if (m_quote.isNull() && (c == u'"' || c == u'\''))
            m_quote = c;
        else if (m_quote.isNull())
            m_depth += (c == u'[' ? 1 : 0) - (c == u']' ? 1 : 0);
        else if (c == m_quote && !m_afterBackslash)
            m_quote = QChar();
        m_afterBackslash = c == u'\\' && !m_afterBackslash;
    }

    QString m_text;
    QString m_operator;
    QChar m_quote;
    qsizetype m_depth = 0;
    bool m_afterBackslash = false;
};

bool isWrittenBetween(const Pieces &pieces, QChar open, QChar close)
{
    return !pieces.first().isValue() && !pieces.last().isValue() && pieces.first().text.startsWith(open)
           && pieces.last().text.endsWith(close);
}

/// Whether it is JSON whatever its values are.
bool isJsonTemplate(const Pieces &pieces)
{
    QString sample;
    for (const Piece &piece : pieces)
        sample += piece.isValue() ? u"0"_s : piece.text;
    return (isWrittenBetween(pieces, u'"', u'"') || isWrittenBetween(pieces, u'[', u']')
            || isWrittenBetween(pieces, u'{', u'}'))
           && JsonDocument::parse(sample.toUtf8());
}

Pieces withoutOuterSpace(Pieces pieces)
{
    pieces.first().text = withoutIndent(pieces.first().text).toString();
    if (!pieces.last().isValue())
        pieces.last().text = withoutTrailingSpace(pieces.last().text).toString();
    pieces.removeIf([](const Piece &piece) { return !piece.isValue() && piece.text.isEmpty(); });
    return pieces;
}

/// Whether a pattern is between \Q and \E after this stretch of it.
bool isQuotedAfter(QStringView pattern, bool isQuoted)
{
    for (qsizetype i = 0; i + 1 < pattern.size(); ++i) {
        if (pattern[i] == u'\\' && (!isQuoted || pattern[i + 1] == u'E'))
            isQuoted = pattern[++i] == u'Q';
    }
    return isQuoted;
}

void escapeForPattern(Pieces &pieces)
{
    bool isQuoted = false;
    for (Piece &piece : pieces) {
        if (!piece.isValue()) {
            isQuoted = isQuotedAfter(piece.text, isQuoted);
            continue;
        }
        // Within the quote, the backslashes of an escape would have to match too.
        const QString escaped = QRegularExpression::escape(piece.text);
        piece.text = isQuoted ? u"\\E"_s + escaped + u"\\Q"_s : escaped;
    }
}

/// The first piece is not a value, and a later one is.
Result<QString> landInComparand(const Pieces &written, bool isPattern)
{
    Pieces pieces = withoutOuterSpace(written);
    // A whole pattern may be kept in an environment.
    const bool isOwnPattern = pieces.size() == 1 && !pieces.first().isFromServer;
    if (isPattern && !isOwnPattern)
        escapeForPattern(pieces);
    if (isJsonTemplate(pieces) && (!isPattern || pieces.first().text.startsWith(u'"')))
        return BodyEscaper(u"application/json"_s).land(pieces);
    const Piece whole = joinedValue(pieces, {});
    if (isWrittenBetween(pieces, u'\'', u'\'') || isWrittenBetween(pieces, u'"', u'"'))
        return jsonQuoted(QStringView(whole.text).sliced(1).chopped(1));
    return checkLiteralOf(whole);
}

} // namespace

Result<QString> landInCheck(const Pieces &pieces)
{
    if (std::ranges::none_of(pieces, &Piece::isValue))
        return joinedText(pieces);

    SubjectWriter subject;
    Pieces rest;
    for (const Piece &piece : pieces) {
        if (!subject.operatorName().isEmpty()) {
            rest.append(piece);
            continue;
        }
        Result<QString> text = piece.isValue() ? subject.escaped(piece) : piece.text;
        if (!text)
            return text;
        rest = {Piece{subject.write(*text)}};
    }
    if (std::ranges::none_of(rest, &Piece::isValue))
        return subject.text() + joinedText(rest);
    Result<QString> comparand = landInComparand(rest, subject.operatorName() == u"matches");
    if (!comparand)
        return comparand;
    return subject.text() + u' ' + *comparand;
}

} // namespace redial
