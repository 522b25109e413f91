#include "core/json/json_emitter.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <utility>

namespace redial {

struct JsonEmitter::State {
    /// A container that is being written. They are kept in a list, since JSON can nest deeper than the stack.
    struct Open {
        std::vector<JsonValue> children;
        bool isObject = false;
        std::size_t written = 0;
    };

    void open(std::vector<JsonValue> children, bool isObject)
    {
        isObject ? writer.StartObject() : writer.StartArray();
        unclosed.push_back({std::move(children), isObject});
    }

    void writeString(std::string_view text)
    {
        writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    }

    void begin(JsonValue value)
    {
        if (value.isContainer())
            open(value.children(), value.type() == JsonType::Object);
        else if (value.type() == JsonType::String)
            writeString(value.text());
        else
            writer.RawValue(value.text().data(), value.text().size(), rapidjson::kNumberType);
    }

    void step()
    {
        Open &innermost = unclosed.back();
        if (innermost.written == innermost.children.size()) {
            innermost.isObject ? writer.EndObject() : writer.EndArray();
            unclosed.pop_back();
            return;
        }
        const JsonValue child = innermost.children[innermost.written++];
        if (innermost.isObject)
            writeString(child.key());
        begin(child);
    }

    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer{buffer};
    std::vector<Open> unclosed;
};

JsonEmitter::JsonEmitter(JsonValue value) : m_state(std::make_unique<State>())
{
    m_state->begin(value);
}

JsonEmitter::JsonEmitter(std::vector<JsonValue> values) : m_state(std::make_unique<State>())
{
    m_state->open(std::move(values), false);
}

JsonEmitter::~JsonEmitter() = default;

QByteArray JsonEmitter::next(qsizetype size)
{
    rapidjson::StringBuffer &buffer = m_state->buffer;
    while (!m_state->unclosed.empty() && std::cmp_less(buffer.GetSize(), size))
        m_state->step();
    QByteArray piece(buffer.GetString(), static_cast<qsizetype>(buffer.GetSize()));
    buffer.Clear();
    return piece;
}

} // namespace redial
