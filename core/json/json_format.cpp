#include "core/json/json_format.h"

#include <rapidjson/reader.h>

#include <utility>

namespace redial {
namespace {

/// The offset of the first fault, if there is one.
std::optional<qsizetype> firstJsonFault(const QByteArray &text)
{
    rapidjson::StringStream stream(text.constData());
    rapidjson::BaseReaderHandler<> ignore;
    const rapidjson::ParseResult result =
        rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, ignore);
    // The reader takes a zero byte for the end.
    const auto end = static_cast<qsizetype>(stream.Tell());
    return result.IsError() || end != text.size() ? std::optional(end) : std::nullopt;
}

bool opensJsonContainer(char c)
{
    return c == '{' || c == '[';
}

} // namespace

// A library's pretty-printer would write numbers and escapes in its own way.
QByteArray JsonIndenter::feed(QByteArrayView piece)
{
    QByteArray output;
    output.reserve(2 * piece.size());
    for (qsizetype i = 0; i < piece.size();) {
        if (m_inString)
            i += copyString(piece.sliced(i), output);
        else
            copyOutsideString(piece[i++], output);
    }
    return output;
}

qsizetype JsonIndenter::copyString(QByteArrayView piece, QByteArray &output)
{
    qsizetype count = 0;
    while (m_inString && count < piece.size()) {
        const char c = piece[count++];
        m_inString = m_escaped || c != '"';
        m_escaped = !m_escaped && c == '\\';
    }
    output.append(piece.first(count));
    return count;
}

void JsonIndenter::copyOutsideString(char c, QByteArray &output)
{
    // Without a limit, deep nesting would grow the text with the square of its size.
    constexpr qsizetype DeepestIndent = 32;
    const bool spaced = std::exchange(m_afterSpace, c == ' ' || c == '\t' || c == '\r' || c == '\n');
    if (m_afterSpace)
        return;
    const bool closes = c == '}' || c == ']';
    m_depth -= closes && m_depth > 0 ? 1 : 0;
    // In JSON two values never follow one another. In other text they must not be run together.
    const bool parted = spaced && m_previous != 0 && !closes && c != ',' && c != ':';
    if (m_previous == ',' || opensJsonContainer(m_previous) != closes)
        output.append('\n').append(2 * std::min(m_depth, DeepestIndent), ' ');
    else if (m_previous == ':' || parted)
        output.append(' ');
    output.append(c);
    m_depth += opensJsonContainer(c) ? 1 : 0;
    m_inString = c == '"';
    m_previous = c;
}

bool isJson(const QByteArray &text)
{
    return !firstJsonFault(text);
}

bool startsAsJson(const QByteArray &text)
{
    return firstJsonFault(text).value_or(text.size()) == text.size();
}

std::optional<QByteArray> formatJson(const QByteArray &text)
{
    const QByteArray json = text.startsWith("\xEF\xBB\xBF") ? text.sliced(3) : text;
    return isJson(json) ? std::optional(JsonIndenter().feed(json)) : std::nullopt;
}

} // namespace redial
