#include "core/json/json_format.h"

#include <rapidjson/reader.h>

namespace redial {
namespace {

bool isJson(const char *text, qsizetype size)
{
    rapidjson::StringStream stream(text);
    rapidjson::BaseReaderHandler<> ignore;
    return rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, ignore)
           && static_cast<qsizetype>(stream.Tell()) == size;
}

/// The position after the string whose opening quote is at `start`.
qsizetype endOfString(QByteArrayView json, qsizetype start)
{
    qsizetype i = start + 1;
    while (json[i] != '"')
        i += json[i] == '\\' ? 2 : 1;
    return i + 1;
}

// A library's pretty-printer would write numbers and escapes in its own way.
QByteArray indented(QByteArrayView json)
{
    // Without a limit, deep nesting would grow the text with the square of its size.
    constexpr qsizetype DeepestIndent = 32;
    QByteArray result;
    result.reserve(json.size() + json.size() / 2);
    qsizetype depth = 0;
    bool justOpened = false;
    const auto breakLine = [&] { result.append('\n').append(2 * std::min(depth, DeepestIndent), ' '); };

    for (qsizetype i = 0; i < json.size();) {
        const char c = json[i];
        const qsizetype end = c == '"' ? endOfString(json, i) : i + 1;
        const QByteArrayView token = json.sliced(i, end - i);
        i = end;
        if (c == ' ' || c == '\t' || c == '\r' || c == '\n')
            continue;
        const bool opens = c == '{' || c == '[';
        const bool closes = c == '}' || c == ']';
        depth -= closes ? 1 : 0;
        if (std::exchange(justOpened, opens) != closes)
            breakLine();
        result.append(token);
        depth += opens ? 1 : 0;
        if (c == ',')
            breakLine();
        else if (c == ':')
            result.append(' ');
    }
    return result;
}

} // namespace

std::optional<QByteArray> formatJson(const QByteArray &text)
{
    const QByteArrayView json = QByteArrayView(text).sliced(text.startsWith("\xEF\xBB\xBF") ? 3 : 0);
    return isJson(json.data(), json.size()) ? std::optional(indented(json)) : std::nullopt;
}

} // namespace redial
