#pragma once

#include "core/base/duration.h"
#include "core/base/names.h"
#include "core/http/headers.h"

#include <QDateTime>

namespace redial {

enum class HintHeader : std::uint8_t {
    None,
    RetryAfterMs,
    RetryAfter,
    RateLimit,
    RateLimitReset,
    XRateLimitReset
};

/// In the order in which they are read.
inline constexpr auto HintHeaderNames = std::to_array<Named<HintHeader>>({
    {HintHeader::RetryAfterMs, u"retry-after-ms"},
    {HintHeader::RetryAfter, u"Retry-After"},
    {HintHeader::RateLimit, u"RateLimit"},
    {HintHeader::RateLimitReset, u"RateLimit-Reset"},
    {HintHeader::XRateLimitReset, u"X-RateLimit-Reset"},
});

/// How long the server asked the client to wait.
struct ServerHint {
    Duration wait{};
    /// The header that gave the wait.
    HintHeader source = HintHeader::None;
    /// The first header that could not be read.
    HintHeader malformed = HintHeader::None;

    bool isValid() const { return source != HintHeader::None; }
    bool isPresent() const { return isValid() || malformed != HintHeader::None; }
    bool operator==(const ServerHint &) const = default;
};

ServerHint readServerHint(int status, const Headers &headers, const QDateTime &now);

} // namespace redial
