#pragma once

#include "core/base/names.h"

#include <cstdint>

namespace redial {

/// Why an attempt has no whole response.
enum class FailureKind : std::uint8_t {
    None,
    Timeout,
    Reset, ///< Any lost connection, before the response began.
    Truncated,
    Refused, ///< Any connection that could not be made.
    Dns,
    Tls,
    Proxy,    ///< A proxy will not carry the request, and asking again would not change that.
    Protocol, ///< The answer is not usable HTTP.
    Redirect,
    TooLarge,
    File, ///< A local file could not be read or written.
    Auth, ///< No credentials could be had, so the request was not sent.
    Cancelled,
    CircuitOpen, ///< The policy's breaker is open, so the request was not sent.
};

inline constexpr auto FailureNames = std::to_array<Named<FailureKind>>({
    {FailureKind::Timeout, u"timeout"},
    {FailureKind::Reset, u"reset"},
    {FailureKind::Truncated, u"truncated"},
    {FailureKind::Refused, u"refused"},
    {FailureKind::Dns, u"dns"},
    {FailureKind::Tls, u"tls"},
    {FailureKind::Proxy, u"proxy"},
    {FailureKind::Protocol, u"protocol"},
    {FailureKind::Redirect, u"redirect"},
    {FailureKind::TooLarge, u"too-large"},
    {FailureKind::File, u"file"},
    {FailureKind::Auth, u"auth"},
    {FailureKind::Cancelled, u"cancelled"},
    {FailureKind::CircuitOpen, u"circuit-open"},
});

struct Failure {
    FailureKind kind = FailureKind::None;
    /// A clause in lower case, such as "the server reset the connection".
    QString message;
};

} // namespace redial
