#include "core/json/json_path_scanner.h"

#include "core/json/json_number.h"

namespace redial::jsonpath {
namespace {

bool isDigit(char16_t c)
{
    return c >= u'0' && c <= u'9';
}

bool isHexDigit(char16_t c)
{
    return isDigit(c) || (c >= u'a' && c <= u'f') || (c >= u'A' && c <= u'F');
}

bool isNameCharacter(char16_t c)
{
    return c >= 0x80 || c == u'_' || QChar::isLetterOrNumber(c);
}

bool hasLeadingZero(QStringView number)
{
    const QStringView digits = number.sliced(number.startsWith(u'-') ? 1 : 0);
    return digits.size() > 1 && digits[0] == u'0' && isDigit(digits[1].unicode());
}

} // namespace

void Scanner::fail(const QString &message, qsizetype start)
{
    if (m_problem)
        return;
    const qsizetype end = std::min(std::max(m_position, start + 1), m_text.text.size());
    m_problem = m_text.first(end).from(start).problem(message);
}

char16_t Scanner::peek() const
{
    return m_problem || rest().text.isEmpty() ? u'\0' : rest().text.front().unicode();
}

bool Scanner::take(QStringView token)
{
    const bool found = !m_problem && rest().text.startsWith(token);
    m_position += found ? token.size() : 0;
    return found;
}

bool Scanner::comesNext(QStringView token)
{
    const qsizetype start = m_position;
    skipSpace();
    const bool found = take(token);
    rewind(start);
    return found;
}

bool Scanner::takeSpaced(QStringView token)
{
    if (!comesNext(token))
        return false;
    skipSpace();
    take(token);
    skipSpace();
    return true;
}

template <typename Predicate>
QStringView Scanner::takeWhile(Predicate predicate)
{
    const qsizetype start = m_position;
    while (predicate(peek()))
        ++m_position;
    return m_text.text.sliced(start, m_position - start);
}

void Scanner::skipSpace()
{
    takeWhile([](char16_t c) { return c == u' ' || c == u'\t' || c == u'\n' || c == u'\r'; });
}

QStringView Scanner::takeName()
{
    return isDigit(peek()) ? QStringView() : takeWhile(isNameCharacter);
}

std::optional<QByteArray> Scanner::takeString()
{
    const qsizetype start = m_position;
    const char16_t quote = peek();
    if (!take(u"'") && !take(u"\""))
        return std::nullopt;

    QString text;
    const auto isPlain = [quote](char16_t c) { return c >= u' ' && c != quote && c != u'\\'; };
    for (text += takeWhile(isPlain); take(u"\\"); text += takeWhile(isPlain))
        text += takeEscaped(quote);

    if (rest().text.isEmpty())
        fail(u"The string is not closed; add %1"_s.arg(QChar(quote)), start);
    else if (!take(QStringView(&quote, 1)))
        fail(uR"(A string cannot hold a control character; write an escape, such as \n)"_s);
    else if (!QStringView(text).isValidUtf16())
        fail("The string has half of a surrogate pair; add the other half", start);
    return text.toUtf8();
}

QChar Scanner::takeEscaped(char16_t quote)
{
    const qsizetype start = m_position - 1;
    const char16_t letter = peek();
    m_position += rest().text.isEmpty() ? 0 : 1;
    if (letter == quote)
        return letter;
    if (const qsizetype place = QStringView(u"bfnrt/\\").indexOf(letter); place >= 0)
        return QStringView(u"\b\f\n\r\t/\\")[place];
    if (letter == u'u') {
        const qsizetype end = m_position + 4;
        const QStringView digits = takeWhile([&](char16_t c) { return m_position < end && isHexDigit(c); });
        if (m_position == end)
            return digits.toUShort(nullptr, 16);
    }
    fail(uR"(Unknown escape; write \\ for a backslash, or \u and four hex digits)"_s, start);
    return {};
}

std::optional<qint64> Scanner::takeInteger()
{
    constexpr qint64 Largest = (qint64{1} << 53) - 1;
    const qsizetype start = m_position;
    const bool negative = take(u"-");
    const QStringView digits = takeWhile(isDigit);
    if (m_position == start)
        return std::nullopt;

    const qint64 magnitude = parseCount(digits).value_or(0);
    if (hasLeadingZero(digits) || (negative && magnitude == 0))
        fail("Write an index as a plain whole number, such as 0, 12 or -1", start);
    else if (magnitude > Largest)
        fail(u"The index is over the limit of %1"_s.arg(groupedNumber(Largest)), start);
    return negative ? -magnitude : magnitude;
}

std::optional<JsonDocument> Scanner::takeNumber()
{
    if (peek() != u'-' && !isDigit(peek()))
        return std::nullopt;
    const qsizetype start = m_position;
    const QStringView text =
        takeWhile([](char16_t c) { return isDigit(c) || QStringView(u"+-.eE").contains(c); });
    if (!isNumberText(text.toLatin1().toStdString()) || hasLeadingZero(text))
        fail("Write a number as JSON does, such as 12, -0.5 or 1e3", start);
    return JsonDocument::ofScalar(JsonType::Number, text.toLatin1());
}

std::optional<JsonDocument> Scanner::takeLiteral()
{
    if (const std::optional<QByteArray> text = takeString())
        return JsonDocument::ofScalar(JsonType::String, *text);
    const qsizetype start = m_position;
    if (const QStringView word = takeName(); word == u"true" || word == u"false" || word == u"null")
        return JsonDocument::ofScalar(word == u"null" ? JsonType::Null : JsonType::Boolean, word.toLatin1());
    rewind(start);
    return takeNumber();
}

} // namespace redial::jsonpath
