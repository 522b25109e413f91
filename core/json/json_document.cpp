#include "core/json/json_document.h"

#include "core/base/text.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

namespace redial {
namespace {

/// Every node but the first follows one of these marks.
std::size_t mostNodesIn(const QByteArray &text)
{
    return 1
           + std::ranges::count_if(text, [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; });
}

Diagnostic syntaxProblem(rapidjson::ParseErrorCode code, qsizetype offset)
{
    QString message = QString::fromLatin1(rapidjson::GetParseError_En(code));
    message[0] = message[0].toLower();
    return {message.chopped(message.endsWith(u'.') ? 1 : 0), offset};
}

} // namespace

/// The reader's handler, which is why its methods are named as they are.
class JsonDocument::Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder>
{
public:
    using Size = rapidjson::SizeType;

    explicit Builder(Content &content) : m_content(content) {}

    bool Null() { return add(JsonType::Null, "null"); }
    bool Bool(bool truth) { return add(JsonType::Boolean, truth ? "true" : "false"); }
    bool RawNumber(const char *text, Size size, bool /*copy*/) { return add(JsonType::Number, {text, size}); }
    bool String(const char *text, Size size, bool /*copy*/) { return add(JsonType::String, {text, size}); }
    bool Key(const char *text, Size size, bool /*copy*/) { return add(JsonType::Key, {text, size}); }
    bool StartObject() { return open(JsonType::Object); }
    bool StartArray() { return open(JsonType::Array); }
    bool EndObject(Size count) { return close(count); }
    bool EndArray(Size count) { return close(count); }

    bool add(JsonType type, std::string_view text)
    {
        m_content.nodes.push_back(node(type, text.size(), m_content.texts.size()));
        m_content.texts += text;
        return true;
    }

private:
    static JsonNode node(JsonType type, std::size_t size, std::size_t reach)
    {
        return JsonNode{.type = type,
                        .size = static_cast<Size>(size) & Size{LongestText},
                        .reach = static_cast<Size>(reach)};
    }

    bool open(JsonType type)
    {
        m_unclosed.push_back(static_cast<Size>(m_content.nodes.size()));
        m_content.nodes.push_back(node(type, 0, 0));
        return true;
    }

    bool close(Size count)
    {
        JsonNode &container = m_content.nodes[m_unclosed.back()];
        container = node(container.type, count, m_content.nodes.size() - m_unclosed.back());
        m_unclosed.pop_back();
        return true;
    }

    Content &m_content;
    std::vector<Size> m_unclosed;
};

Result<JsonDocument> JsonDocument::parse(const QByteArray &text)
{
    if (text.size() > LongestText)
        return std::unexpected(
            Diagnostic{u"it is over the limit of %1"_s.arg(describeSize(LongestText)), LongestText});

    // Growing would hold two copies at once; room that is reserved and never touched costs nothing.
    Content content;
    content.nodes.reserve(mostNodesIn(text));
    content.texts.reserve(text.size());

    const qsizetype start = text.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    rapidjson::StringStream stream(text.constData() + start);
    Builder builder(content);
    constexpr unsigned Flags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<Flags>(stream, builder);
    if (result.IsError())
        return std::unexpected(syntaxProblem(result.Code(), start + static_cast<qsizetype>(result.Offset())));
    // The reader takes a zero byte for the end.
    if (const qsizetype end = start + static_cast<qsizetype>(stream.Tell()); end != text.size())
        return std::unexpected(syntaxProblem(rapidjson::kParseErrorDocumentRootNotSingular, end));
    return JsonDocument(std::move(content));
}

JsonDocument JsonDocument::ofScalar(JsonType type, const QByteArray &text)
{
    Content content;
    Builder(content).add(type, text.toStdString());
    return JsonDocument(std::move(content));
}

} // namespace redial
