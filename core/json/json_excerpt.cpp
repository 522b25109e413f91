#include "core/json/json_excerpt.h"

#include "core/base/text.h"

namespace redial {
namespace {

/// More than excerpt() keeps, even if every character takes four bytes. It also bounds the recursion.
constexpr std::size_t EnoughBytes = 400;

void appendQuoted(std::string &line, std::string_view text)
{
    line += '"';
    for (const char c : text.substr(0, EnoughBytes)) {
        if (c == '"' || c == '\\')
            line += '\\';
        line += c;
    }
    line += '"';
}

void appendJson(std::string &line, JsonValue value)
{
    if (value.type() == JsonType::String) {
        appendQuoted(line, value.text());
        return;
    }
    if (!value.isContainer()) {
        line += value.text().substr(0, EnoughBytes);
        return;
    }
    const bool isObject = value.type() == JsonType::Object;
    line += isObject ? '{' : '[';
    const char *separator = "";
    value.forEachChild([&](JsonValue child) {
        if (line.size() >= EnoughBytes)
            return false;
        line += std::exchange(separator, ",");
        if (isObject) {
            appendQuoted(line, child.key());
            line += ':';
        }
        appendJson(line, child);
        return true;
    });
    line += isObject ? '}' : ']';
}

} // namespace

QString fromUtf8(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString jsonExcerpt(JsonValue value)
{
    std::string line;
    appendJson(line, value);
    return excerpt(fromUtf8(line));
}

QString jsonExcerpt(const std::vector<JsonValue> &values)
{
    std::string line = "[";
    for (std::size_t i = 0; i < values.size() && line.size() < EnoughBytes; ++i) {
        line += i == 0 ? "" : ",";
        appendJson(line, values[i]);
    }
    return excerpt(fromUtf8(line + ']'));
}

QString quotedExcerpt(std::string_view text)
{
    std::string line;
    appendQuoted(line, text);
    return excerpt(fromUtf8(line));
}

} // namespace redial
