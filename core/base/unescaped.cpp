#include "core/base/unescaped.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace redial {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t LongestEscape = 12;
/// The first byte of the pictures that excerpt() shows for control characters, U+2400 and on.
constexpr char PictureLead = '\xE2';

struct Escape {
    /// Zero: there is none here.
    std::size_t length = 0;
    char32_t value = 0;
    /// A character is written as UTF-8, and anything else as one byte.
    bool isCharacter = true;
};

std::optional<char32_t> codeIn(std::string_view digits, int base)
{
    std::uint32_t code = 0;
    const char *end = std::to_address(digits.end());
    const std::from_chars_result read = std::from_chars(std::to_address(digits.begin()), end, code, base);
    if (read.ec != std::errc() || read.ptr != end || code > QChar::LastValidCodePoint)
        return std::nullopt;
    return code;
}

std::optional<char32_t> hexAfter(std::string_view text, std::string_view prefix, std::size_t digits)
{
    if (!text.starts_with(prefix) || text.size() < prefix.size() + digits)
        return std::nullopt;
    return codeIn(text.substr(prefix.size(), digits), 16);
}

Escape percentEscape(std::string_view text)
{
    const std::optional<char32_t> byte = hexAfter(text, "%", 2);
    return byte ? Escape{3, *byte, false} : Escape{};
}

Escape backslashEscape(std::string_view text)
{
    if (const std::optional<char32_t> unit = hexAfter(text, "\\u", 4)) {
        const char32_t low = hexAfter(text.substr(6), "\\u", 4).value_or(0);
        if (QChar::isHighSurrogate(*unit) && QChar::isLowSurrogate(low))
            return {12, QChar::surrogateToUcs4(static_cast<char16_t>(*unit), static_cast<char16_t>(low))};
        return {6, *unit};
    }
    if (const std::optional<char32_t> byte = hexAfter(text, "\\x", 2))
        return {4, *byte, false};
    constexpr std::string_view Letters = "\"'\\/bfnrt";
    constexpr std::string_view Meanings = "\"'\\/\b\f\n\r\t";
    const std::size_t letter = text.size() > 1 ? Letters.find(text[1]) : std::string_view::npos;
    return letter == std::string_view::npos ? Escape{} : Escape{2, static_cast<char32_t>(Meanings[letter])};
}

Escape entityEscape(std::string_view text)
{
    constexpr std::array Entities{std::pair("amp"sv, U'&'), std::pair("lt"sv, U'<'), std::pair("gt"sv, U'>'),
                                  std::pair("quot"sv, U'"'), std::pair("apos"sv, U'\'')};
    const std::size_t end = text.find(';');
    if (end == std::string_view::npos)
        return {};
    const std::string_view name = text.substr(1, end - 1);
    if (name.starts_with('#')) {
        const bool isHex = name.starts_with("#x") || name.starts_with("#X");
        const std::optional<char32_t> code = codeIn(name.substr(isHex ? 2 : 1), isHex ? 16 : 10);
        return code ? Escape{end + 1, *code} : Escape{};
    }
    for (const auto &[entity, character] : Entities) {
        if (name == entity)
            return {end + 1, character};
    }
    return {};
}

Escape pictureEscape(std::string_view text)
{
    const bool isPicture = text.size() > 2 && text[1] == '\x90' && (static_cast<uchar>(text[2]) >> 5U) == 4;
    return isPicture ? Escape{3, static_cast<uchar>(text[2]) & 0x1FU} : Escape{};
}

bool mayStartEscape(char byte)
{
    return byte == '%' || byte == '\\' || byte == '&' || byte == PictureLead;
}

Escape escapeAt(std::string_view text)
{
    switch (text.front()) {
    case '%': return percentEscape(text);
    case '\\': return backslashEscape(text);
    case '&': return entityEscape(text);
    default: return pictureEscape(text);
    }
}

/// The length of an escape that a cut left unfinished, or zero.
std::size_t unfinishedLength(std::string_view text, bool endsAtCut)
{
    const std::size_t end = text.find_first_not_of("0123456789abcdefABCDEF#xXumpltgqos", 1);
    if (end == std::string_view::npos)
        return endsAtCut ? text.size() : 0;
    return text.substr(end).starts_with(CutMark.data()) ? end : 0;
}

void appendValue(QByteArray &bytes, const Escape &escape)
{
    if (escape.isCharacter && escape.value >= 0x80)
        bytes += QString::fromUcs4(&escape.value, 1).toUtf8();
    else
        bytes += static_cast<char>(escape.value);
}

} // namespace

std::optional<Unescaped> Unescaped::of(QByteArrayView source, Secrets::Ending ending)
{
    Unescaped result;
    const char *copied = source.begin();
    for (const char *at = copied; (at = std::find_if(at, source.end(), mayStartEscape)) != source.end();) {
        const std::string_view rest(at, source.end());
        const std::string_view near = rest.substr(0, LongestEscape);
        const Escape escape = escapeAt(near);
        const bool endsAtCut = ending == Secrets::Ending::CutShort && near.size() == rest.size();
        const std::size_t length = escape.length > 0 ? escape.length : unfinishedLength(near, endsAtCut);
        if (length == 0) {
            ++at;
            continue;
        }
        result.m_bytes.append(copied, at - copied);
        if (escape.length > 0)
            appendValue(result.m_bytes, escape);
        at += length;
        copied = at;
        result.m_landmarks.push_back({result.m_bytes.size(), at - source.begin()});
    }
    if (result.m_landmarks.empty())
        return std::nullopt;
    result.m_bytes.append(copied, source.end() - copied);
    return result;
}

qsizetype Unescaped::sourceOf(qsizetype position) const
{
    const auto next = std::ranges::upper_bound(m_landmarks, position, {}, &Landmark::here);
    const Landmark last = next == m_landmarks.begin() ? Landmark() : *std::prev(next);
    return last.source + position - last.here;
}

} // namespace redial
