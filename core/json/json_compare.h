#pragma once

#include "core/base/names.h"
#include "core/json/json_value.h"

#include <compare>

namespace redial {

enum class Comparison { Equal, NotEqual, LessOrEqual, GreaterOrEqual, Less, Greater };

/// Longer signs come first, so the first that a text starts with is the right one.
inline constexpr auto ComparisonSigns = std::to_array<Named<Comparison>>({
    {Comparison::Equal, u"=="},
    {Comparison::NotEqual, u"!="},
    {Comparison::LessOrEqual, u"<="},
    {Comparison::GreaterOrEqual, u">="},
    {Comparison::Less, u"<"},
    {Comparison::Greater, u">"},
});

bool holds(Comparison comparison, std::partial_ordering order);

/// Numbers are ordered by exact value and strings by code point. Other values are equivalent or unordered.
/// The order of an object's keys does not matter.
std::partial_ordering compareJson(JsonValue a, JsonValue b);

} // namespace redial
