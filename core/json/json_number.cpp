#include "core/json/json_number.h"

#include <algorithm>
#include <cstdint>
#include <string>

namespace redial {
namespace {

/// sign x 0.digits x 10^exponent, with no zero at either end of the digits.
struct Decimal {
    int sign = 0;
    std::string digits;
    std::int64_t exponent = 0;
};

bool dropOneOf(std::string_view &text, std::string_view marks)
{
    const bool found = !text.empty() && marks.contains(text.front());
    text.remove_prefix(found ? 1 : 0);
    return found;
}

std::string_view takeDigits(std::string_view &text)
{
    const auto end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
    const std::string_view digits = text.substr(0, end);
    text.remove_prefix(end);
    return digits;
}

std::int64_t exponentOf(std::string_view text)
{
    constexpr std::int64_t Largest = 100'000'000'000'000'000;
    const bool negative = dropOneOf(text, "-");
    dropOneOf(text, "+");
    std::int64_t exponent = 0;
    for (const char digit : text)
        exponent = std::min(exponent * 10 + (digit - '0'), Largest);
    return negative ? -exponent : exponent;
}

Decimal decimalOf(std::string_view text)
{
    const int sign = dropOneOf(text, "-") ? -1 : 1;
    std::string digits(takeDigits(text));
    const auto wholeDigits = static_cast<std::int64_t>(digits.size());
    if (dropOneOf(text, "."))
        digits += takeDigits(text);
    const std::int64_t exponent = dropOneOf(text, "eE") ? exponentOf(text) : 0;

    const std::size_t first = digits.find_first_not_of('0');
    if (first == std::string::npos)
        return {};
    digits.erase(digits.find_last_not_of('0') + 1).erase(0, first);
    return {sign, std::move(digits), exponent + wholeDigits - static_cast<std::int64_t>(first)};
}

std::strong_ordering compareMagnitudes(const Decimal &a, const Decimal &b)
{
    return a.exponent != b.exponent ? a.exponent <=> b.exponent : a.digits <=> b.digits;
}

} // namespace

bool isNumberText(std::string_view text)
{
    dropOneOf(text, "-");
    if (takeDigits(text).empty() || (dropOneOf(text, ".") && takeDigits(text).empty()))
        return false;
    if (!dropOneOf(text, "eE"))
        return text.empty();
    dropOneOf(text, "+-");
    return !takeDigits(text).empty() && text.empty();
}

std::strong_ordering compareNumbers(std::string_view a, std::string_view b)
{
    const Decimal left = decimalOf(a);
    const Decimal right = decimalOf(b);
    if (left.sign != right.sign)
        return left.sign <=> right.sign;
    return left.sign < 0 ? compareMagnitudes(right, left) : compareMagnitudes(left, right);
}

} // namespace redial
