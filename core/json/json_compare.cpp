#include "core/json/json_compare.h"

#include "core/json/json_number.h"

#include <algorithm>

namespace redial {
namespace {

/// An array's elements, or the last member of each name in the order of the names.
std::vector<JsonValue> comparableChildren(JsonValue container)
{
    std::vector<JsonValue> children = container.children();
    if (container.type() == JsonType::Object) {
        std::ranges::reverse(children);
        std::ranges::stable_sort(children, {}, &JsonValue::key);
        const auto sameKey = [](JsonValue a, JsonValue b) { return a.key() == b.key(); };
        children.erase(std::ranges::unique(children, sameKey).begin(), children.end());
    }
    return children;
}

bool sameContainers(JsonValue a, JsonValue b)
{
    // A list of work in place of recursion, because the other side decides how deep values nest.
    std::vector<std::pair<JsonValue, JsonValue>> pending{{a, b}};
    while (!pending.empty()) {
        const auto [left, right] = pending.back();
        pending.pop_back();
        const std::vector<JsonValue> lefts = comparableChildren(left);
        const std::vector<JsonValue> rights = comparableChildren(right);
        if (lefts.size() != rights.size())
            return false;
        for (std::size_t i = 0; i < lefts.size(); ++i) {
            if (left.type() == JsonType::Object && lefts[i].key() != rights[i].key())
                return false;
            if (lefts[i].isContainer() && lefts[i].type() == rights[i].type())
                pending.emplace_back(lefts[i], rights[i]);
            else if (std::is_neq(compareJson(lefts[i], rights[i])))
                return false;
        }
    }
    return true;
}

} // namespace

bool holds(Comparison comparison, std::partial_ordering order)
{
    switch (comparison) {
    case Comparison::Equal: return std::is_eq(order);
    case Comparison::NotEqual: return std::is_neq(order);
    case Comparison::LessOrEqual: return std::is_lteq(order);
    case Comparison::GreaterOrEqual: return std::is_gteq(order);
    case Comparison::Less: return std::is_lt(order);
    case Comparison::Greater: return std::is_gt(order);
    }
    return false;
}

std::partial_ordering compareJson(JsonValue a, JsonValue b)
{
    if (a.type() != b.type())
        return std::partial_ordering::unordered;
    if (a.type() == JsonType::Number)
        return compareNumbers(a.text(), b.text());
    if (a.type() == JsonType::String)
        return a.text() <=> b.text();
    const bool same = a.isContainer() ? sameContainers(a, b) : a.text() == b.text();
    return same ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
}

} // namespace redial
