#include "core/importers/openapi_examples.h"

#include "core/json/json_text.h"

#include <QScopeGuard>
#include <QScopedValueRollback>

#include <unordered_set>

namespace redial {
namespace {

constexpr qsizetype MostSteps = 2000;
constexpr qsizetype LongestExample = 1 << 20;
/// In objects deeper than this, only what is required is filled in.
constexpr std::size_t DeepestOptional = 2;
constexpr std::size_t DeepestExample = 16;

QByteArray jsonOf(const LooseJson &value)
{
    return value ? compactJson(value.value(), LongestExample).value_or(QString()).toUtf8() : QByteArray();
}

QByteArray stringFor(const LooseJson &format)
{
    static const QHash<QString, QByteArray> Samples{{"date", "2024-01-31"},
                                                    {"date-time", "2024-01-31T12:00:00Z"},
                                                    {"time", "12:00:00Z"},
                                                    {"email", "ann@example.com"},
                                                    {"uri", "https://example.com"},
                                                    {"url", "https://example.com"},
                                                    {"hostname", "example.com"},
                                                    {"ipv4", "192.0.2.1"},
                                                    {"ipv6", "2001:db8::1"},
                                                    {"byte", "c3RyaW5n"},
                                                    {"uuid", "00000000-0000-4000-8000-000000000000"}};
    return '"' + Samples.value(format.text(), "string") + '"';
}

} // namespace

/// What a schema says once its parts are put together. Of two that say the same thing, the first counts.
struct ApiExamples::Shape {
    LooseJson example;
    LooseJson type;
    LooseJson format;
    LooseJson minimum;
    LooseJson items;
    QList<LooseJson> properties;
    QList<LooseJson> required;
    bool isReadOnly = false;
    bool isCircular = false;
};

QByteArray ApiExamples::exampleOf(const LooseJson &owner)
{
    const LooseJson named = owner["examples"].is(JsonType::Object)
                                ? m_references.resolved(owner["examples"].first())["value"]
                                : LooseJson();
    if (const LooseJson given = owner["example"].orElse(owner["x-example"]).orElse(named))
        return jsonOf(given);
    m_steps = MostSteps;
    // In Swagger 2, a parameter is its own schema.
    return valueFor(owner["schema"].orElse(owner));
}

QList<std::pair<QString, LooseJson>> ApiExamples::propertiesOf(const LooseJson &schema)
{
    Shape shape;
    m_steps = MostSteps;
    gather(schema, shape, 0);
    m_open.clear();
    QList<std::pair<QString, LooseJson>> properties;
    for (const LooseJson &property : std::as_const(shape.properties))
        properties.append({property.key(), m_references.resolved(property)});
    return properties;
}

void ApiExamples::gather(const LooseJson &schema, Shape &shape, int depth)
{
    const LooseJson own = m_references.resolved(schema);
    if (!own.is(JsonType::Object) || --m_steps < 0 || depth > 16)
        return;
    if (std::ranges::contains(m_open, own.value().node())) {
        shape.isCircular |= depth == 0;
        return;
    }
    m_open.push_back(own.value().node());

    const auto keep = [](LooseJson &place, const LooseJson &value) { place = place.orElse(value); };
    const auto isReal = [](const LooseJson &choice) { return choice != "null" && choice["type"] != "null"; };
    const auto firstReal = [&isReal](const LooseJson &choices) {
        const QList<LooseJson> all = choices.children();
        const auto found = std::ranges::find_if(all, isReal);
        return found == all.end() ? choices : *found;
    };
    keep(shape.example,
         own["example"]
             .orElse(own["examples"].is(JsonType::Array) ? own["examples"].first() : LooseJson())
             .orElse(own["default"])
             .orElse(own["const"])
             .orElse(own["enum"].first()));
    keep(shape.type, firstReal(own["type"]));
    keep(shape.format, own["format"]);
    keep(shape.minimum, own["minimum"]);
    keep(shape.items, own["items"]);
    shape.isReadOnly |= own["readOnly"].isTrue();
    shape.properties += own["properties"].members();
    shape.required += own["required"].children();
    for (const LooseJson &part : own["allOf"].children())
        gather(part, shape, depth + 1);
    gather(firstReal(own["oneOf"].orElse(own["anyOf"])), shape, depth + 1);
}

QByteArray ApiExamples::valueFor(const LooseJson &schema)
{
    const std::size_t open = m_open.size();
    const auto close = qScopeGuard([this, open] {
        m_open.resize(open);
        --m_depth;
    });
    Shape shape;
    if (++m_depth <= DeepestExample)
        gather(schema, shape, 0);
    if (shape.isCircular || (shape.isReadOnly && m_depth > 1))
        return {};
    if (shape.example) {
        const QByteArray json = jsonOf(shape.example);
        m_steps -= json.size() / 100;
        return json;
    }
    if (shape.type == "array" || shape.items)
        return '[' + valueFor(shape.items) + ']';
    if (shape.type == "object" || !shape.properties.isEmpty())
        return objectFor(shape);
    if (shape.type == "integer" || shape.type == "number")
        return shape.minimum.is(JsonType::Number) && shape.minimum.text().toDouble() > 1
                   ? jsonOf(shape.minimum)
                   : "1";
    if (shape.type == "boolean")
        return "true";
    return shape.type == "string" ? stringFor(shape.format) : QByteArray();
}

QByteArray ApiExamples::objectFor(const Shape &shape)
{
    const QScopedValueRollback inside(m_objects, m_objects + 1);
    QByteArrayList members;
    std::unordered_set<std::string_view> names;
    std::unordered_set<std::string_view> required;
    for (const LooseJson &name : shape.required)
        required.insert(name.value().text());
    for (const LooseJson &property : shape.properties) {
        const std::string_view name = property.value().key();
        const bool isRequired = required.contains(name);
        if (--m_steps < 0 || (m_objects > DeepestOptional && !isRequired) || !names.insert(name).second)
            continue;
        if (const QByteArray value = valueFor(property); !value.isEmpty())
            members.append(jsonQuoted(property.key()).toUtf8() + ':' + value);
    }
    return '{' + members.join(',') + '}';
}

} // namespace redial
