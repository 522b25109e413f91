#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace redial {

enum class JsonType : std::uint32_t { Null, Boolean, Number, String, Key, Array, Object };

/// A document is one array of these in the order of its text, so nothing needs recursion to walk or free it.
struct JsonNode {
    JsonType type : 3;
    /// Bytes of text, or the children of an array or object.
    std::uint32_t size : 29;
    /// Where the text starts, or how many nodes an array or object spans, itself included.
    std::uint32_t reach;
};

/// A view of one value, valid as long as its JsonDocument.
class JsonValue
{
public:
    JsonValue(const JsonNode *node, const char *texts) : m_node(node), m_texts(texts) {}

    /// The same for all views of one value.
    const JsonNode *node() const { return m_node; }
    JsonType type() const { return m_node->type; }
    bool isContainer() const { return type() == JsonType::Array || type() == JsonType::Object; }

    /// A string's UTF-8 without its escapes, or another scalar as it was written.
    std::string_view text() const;
    /// Only for a value that is a member of an object.
    std::string_view key() const { return at(-1).text(); }

    std::uint32_t childCount() const { return isContainer() ? m_node->size : 0; }
    std::uint32_t nodeCount() const { return isContainer() ? m_node->reach : 1; }

    /// Of duplicate keys the last counts, as it does in most programs that read JSON.
    std::optional<JsonValue> member(std::string_view name) const;
    std::vector<JsonValue> children() const;

    /// Visits the elements of an array or the members' values of an object, until `visit` returns false.
    template <typename Visit>
    void forEachChild(Visit visit) const
    {
        const std::uint32_t keyNodes = type() == JsonType::Object ? 1 : 0;
        for (std::uint32_t i = 1 + keyNodes; i < nodeCount() && visit(at(i));)
            i += at(i).nodeCount() + keyNodes;
    }

    /// Visits this value and the arrays and objects within it, parents first, until `visit` returns false.
    template <typename Visit>
    void forEachContainer(Visit visit) const
    {
        for (std::uint32_t i = 0; i < nodeCount(); ++i) {
            if (at(i).isContainer() && !visit(at(i)))
                return;
        }
    }

private:
    JsonValue at(std::int64_t distance) const { return {m_node + distance, m_texts}; }

    const JsonNode *m_node;
    const char *m_texts;
};

} // namespace redial
