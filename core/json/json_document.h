#pragma once

#include "core/base/result.h"
#include "core/json/json_value.h"

#include <QByteArray>

#include <memory>

namespace redial {

/// Read-only JSON that keeps the text of numbers, the order of keys and duplicate keys. Cheap to copy.
class JsonDocument
{
public:
    /// What fits in JsonNode::size.
    static constexpr qsizetype LongestText = (1 << 29) - 1;

    /// Reads UTF-8, with or without a byte order mark. A problem's offset is in bytes.
    static Result<JsonDocument> parse(const QByteArray &text);
    static JsonDocument ofScalar(JsonType type, const QByteArray &text);

    JsonValue root() const { return {m_content->nodes.data(), m_content->texts.data()}; }

private:
    struct Content {
        std::vector<JsonNode> nodes;
        std::string texts;
    };
    class Builder;

    explicit JsonDocument(Content content) : m_content(std::make_shared<Content>(std::move(content))) {}

    std::shared_ptr<const Content> m_content;
};

} // namespace redial
