#include "core/json/json_value.h"

namespace redial {

std::string_view JsonValue::text() const
{
    return isContainer() ? std::string_view() : std::string_view(m_texts + m_node->reach, m_node->size);
}

std::optional<JsonValue> JsonValue::member(std::string_view name) const
{
    std::optional<JsonValue> found;
    if (type() != JsonType::Object)
        return found;
    forEachChild([&](JsonValue child) {
        if (child.key() == name)
            found = child;
        return true;
    });
    return found;
}

std::vector<JsonValue> JsonValue::children() const
{
    std::vector<JsonValue> values;
    values.reserve(childCount());
    forEachChild([&values](JsonValue child) {
        values.push_back(child);
        return true;
    });
    return values;
}

} // namespace redial
