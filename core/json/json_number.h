#pragma once

#include <compare>
#include <string_view>

namespace redial {

/// Whether the text is a JSON number, or would be but for leading zeros.
bool isNumberText(std::string_view text);

/// Compares two such texts by their exact decimal values, where doubles would round.
std::strong_ordering compareNumbers(std::string_view a, std::string_view b);

} // namespace redial
