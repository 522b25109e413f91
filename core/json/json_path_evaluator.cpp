#include "core/json/json_path_evaluator.h"

#include "core/json/i_regexp.h"
#include "core/json/json_excerpt.h"
#include "core/json/json_path.h"

#include <map>
#include <variant>

namespace redial::jsonpath {
namespace {

using Nodes = std::vector<JsonValue>;

/// The RFC's ValueType. Without a value it is "Nothing".
struct Operand {
    std::optional<JsonValue> value;
    /// Keeps alive a value that is not in the document.
    std::optional<JsonDocument> owner;

    static Operand ofCount(qint64 count)
    {
        const JsonDocument number = JsonDocument::ofScalar(JsonType::Number, QByteArray::number(count));
        return {number.root(), number};
    }
    static Operand ofOnly(const Nodes &nodes) { return nodes.size() == 1 ? Operand{nodes[0]} : Operand{}; }

    bool isString() const { return value && value->type() == JsonType::String; }
    /// Roughly what it costs to read it all.
    qint64 steps() const { return value ? value->nodeCount() + std::ssize(value->text()) / 64 : 0; }
};

class Evaluator
{
public:
    explicit Evaluator(JsonValue root) : m_root(root) {}

    const std::optional<QString> &limitReached() const { return m_limitReached; }

    Nodes run(const Query &query, JsonValue start)
    {
        Nodes nodes{start};
        for (const Segment &segment : query.segments) {
            for (const JsonValue node : std::exchange(nodes, {})) {
                const auto selectFrom = [&](JsonValue parent) { return selectAll(segment, parent, nodes); };
                if (!segment.isDescendant)
                    selectFrom(node);
                else if (spend(node.nodeCount()))
                    node.forEachContainer(selectFrom);
            }
        }
        return nodes;
    }

private:
    /// False once any limit is reached, after which nothing more is selected.
    bool spend(qint64 steps)
    {
        m_steps += steps;
        if (m_steps > JsonPath::MostSteps && !m_limitReached)
            m_limitReached = u"more than %1"_s.arg(counted(JsonPath::MostSteps, u"step"));
        return !m_limitReached;
    }

    bool add(Nodes &nodes, JsonValue node)
    {
        if (std::ssize(nodes) < JsonPath::MostValues)
            nodes.push_back(node);
        else if (!m_limitReached)
            m_limitReached = u"more than %1"_s.arg(counted(JsonPath::MostValues, u"value"));
        return !m_limitReached;
    }

    bool selectAll(const Segment &segment, JsonValue parent, Nodes &found)
    {
        for (const Selector &selector : segment.selectors) {
            if (!spend(1 + parent.childCount()))
                return false;
            std::visit([&](const auto &which) { this->select(which, parent, found); }, selector);
        }
        return true;
    }

    void select(const Name &name, JsonValue parent, Nodes &found)
    {
        if (const std::optional<JsonValue> member = parent.member(name.text))
            add(found, *member);
    }

    void select(Index index, JsonValue parent, Nodes &found)
    {
        if (parent.type() != JsonType::Array)
            return;
        qint64 toSkip = index.position < 0 ? index.position + parent.childCount() : index.position;
        parent.forEachChild([&](JsonValue child) {
            if (toSkip == 0)
                add(found, child);
            return toSkip-- > 0;
        });
    }

    void select(Wildcard /*all*/, JsonValue parent, Nodes &found)
    {
        parent.forEachChild([&](JsonValue child) { return add(found, child); });
    }

    void select(const Slice &slice, JsonValue parent, Nodes &found)
    {
        if (parent.type() != JsonType::Array || slice.step == 0)
            return;
        const Nodes elements = parent.children();
        const qint64 size = std::ssize(elements);
        const bool forwards = slice.step > 0;
        const qint64 lowest = forwards ? 0 : -1;
        const qint64 highest = lowest + size;
        const auto bound = [&](std::optional<qint64> index, qint64 absent) {
            return index ? std::clamp(*index < 0 ? *index + size : *index, lowest, highest) : absent;
        };
        const qint64 start = bound(slice.start, forwards ? lowest : highest);
        const qint64 end = bound(slice.end, forwards ? highest : lowest);
        for (qint64 i = start; forwards ? i < end : i > end; i += slice.step)
            add(found, elements[i]);
    }

    void select(const Filter &filter, JsonValue parent, Nodes &found)
    {
        parent.forEachChild(
            [&](JsonValue child) { return passes(*filter.test, child) ? add(found, child) : spend(1); });
    }

    /// A query from the root selects the same for every child that a filter tries, so it runs once.
    const Nodes &nodesOf(const Query &query, JsonValue current)
    {
        if (query.isRelative || !m_selections.contains(&query))
            m_selections[&query] = run(query, query.isRelative ? current : m_root);
        return m_selections[&query];
    }

    bool passes(const Expression &test, JsonValue current)
    {
        using Kind = Expression::Kind;
        const auto operandPasses = [&](const Expression &operand) { return passes(operand, current); };
        switch (test.kind) {
        case Kind::Or: return std::ranges::any_of(test.operands, operandPasses);
        case Kind::And: return std::ranges::all_of(test.operands, operandPasses);
        case Kind::Not: return !operandPasses(test.operands[0]);
        case Kind::Compare: return holds(test.comparison, compareOperands(test, current));
        case Kind::Match: return matches(test, current, MatchExtent::Whole);
        case Kind::Search: return matches(test, current, MatchExtent::Anywhere);
        default: return !nodesOf(test.query, current).empty();
        }
    }

    Operand operandOf(const Expression &expression, JsonValue current)
    {
        using Kind = Expression::Kind;
        switch (expression.kind) {
        case Kind::Literal: return {expression.literal->root()};
        case Kind::Length: return lengthOf(operandOf(expression.operands[0], current));
        case Kind::Count: return Operand::ofCount(std::ssize(nodesOf(expression.operands[0].query, current)));
        case Kind::Value: return Operand::ofOnly(nodesOf(expression.operands[0].query, current));
        default: return Operand::ofOnly(nodesOf(expression.query, current));
        }
    }

    Operand lengthOf(const Operand &operand)
    {
        if (operand.value && operand.value->isContainer())
            return Operand::ofCount(operand.value->childCount());
        if (!operand.isString() || !spend(operand.steps()))
            return {};
        const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
        return Operand::ofCount(std::ranges::count_if(operand.value->text(), startsCharacter));
    }

    std::partial_ordering compareOperands(const Expression &test, JsonValue current)
    {
        const Operand left = operandOf(test.operands[0], current);
        const Operand right = operandOf(test.operands[1], current);
        if (!left.value && !right.value)
            return std::partial_ordering::equivalent;
        if (!left.value || !right.value || left.value->type() != right.value->type())
            return std::partial_ordering::unordered;
        spend(left.steps() + right.steps());
        return compareJson(*left.value, *right.value);
    }

    bool matches(const Expression &call, JsonValue current, MatchExtent extent)
    {
        const Operand text = operandOf(call.operands[0], current);
        const Operand pattern = operandOf(call.operands[1], current);
        if (!text.isString() || !pattern.isString() || !spend(text.steps() + pattern.steps()))
            return false;
        Pattern &last = m_patterns[&call];
        if (last.source != pattern.value->text())
            last = {pattern.value->text(), compileIRegexp(fromUtf8(pattern.value->text()), extent)};
        if (!last.compiled)
            return false;
        const QRegularExpressionMatch match = last.compiled->match(fromUtf8(text.value->text()));
        if (!match.isValid())
            m_limitReached = "more backtracking than a pattern is allowed";
        return match.hasMatch();
    }

    struct Pattern {
        std::optional<std::string_view> source;
        std::optional<QRegularExpression> compiled;
    };

    JsonValue m_root;
    qint64 m_steps = 0;
    std::optional<QString> m_limitReached;
    std::map<const Query *, Nodes> m_selections;
    std::map<const Expression *, Pattern> m_patterns;
};

} // namespace

Result<std::vector<JsonValue>> evaluate(const Query &query, JsonValue root)
{
    Evaluator evaluator(root);
    Nodes nodes = evaluator.run(query, root);
    if (evaluator.limitReached())
        return std::unexpected(Diagnostic{*evaluator.limitReached()});
    return nodes;
}

} // namespace redial::jsonpath
