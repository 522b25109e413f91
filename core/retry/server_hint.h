#pragma once

#include "core/base/duration.h"
#include "core/base/names.h"
#include "core/http/headers.h"
#include "core/retry/triggers.h"

#include <QDateTime>

namespace redial {

enum class HintHeader : std::uint8_t {
    None,
    RetryAfterMs,
    RetryAfter,
    RateLimit,
    RateLimitReset,
    XRateLimitReset,
    XRateLimitRetryAfter,
    XRateLimitResetHyphenated,
    XAmzRetryAfter,
    XMsRetryAfterMs
};

/// A policy that names none reads the first five, in this order.
inline constexpr auto HintHeaderNames = std::to_array<Named<HintHeader>>({
    {HintHeader::RetryAfterMs, u"retry-after-ms"},
    {HintHeader::RetryAfter, u"Retry-After"},
    {HintHeader::RateLimit, u"RateLimit"},
    {HintHeader::RateLimitReset, u"RateLimit-Reset"},
    {HintHeader::XRateLimitReset, u"X-RateLimit-Reset"},
    {HintHeader::XRateLimitRetryAfter, u"X-RateLimit-Retry-After"},
    {HintHeader::XRateLimitResetHyphenated, u"X-Rate-Limit-Reset"},
    {HintHeader::XAmzRetryAfter, u"x-amz-retry-after"},
    {HintHeader::XMsRetryAfterMs, u"x-ms-retry-after-ms"},
});

/// Where a client looks for a hint, and what it can read.
struct HintSyntax {
    enum Form { Seconds = 1, Fraction = 2, Date = 4, Epoch = 8 };

    /// In order. Empty: the usual ones, of which those about a quota count only on a 429.
    QList<HintHeader> headers;
    /// Empty: any status.
    std::optional<Triggers> statuses;
    /// Epoch is for Retry-After. A quota's reset can always be one.
    int forms = Seconds | Fraction | Date;

    bool operator==(const HintSyntax &) const = default;
};

/// How long the server asked the client to wait.
struct ServerHint {
    Duration wait{};
    /// The header that gave the wait.
    HintHeader source = HintHeader::None;
    /// The first header that could not be read.
    HintHeader malformed = HintHeader::None;
    /// It named a time that had gone by.
    bool isPast = false;

    bool isValid() const { return source != HintHeader::None; }
    bool isPresent() const { return isValid() || malformed != HintHeader::None; }
    bool operator==(const ServerHint &) const = default;
};

ServerHint readServerHint(int status, const Headers &headers, const QDateTime &now,
                          const HintSyntax &syntax = {});

} // namespace redial
