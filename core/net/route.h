#pragma once

#include "core/http/proxy.h"

#include <QUrl>

#include <optional>

namespace redial {

/// The way to an origin.
struct Route {
    QUrl origin;
    std::optional<Proxy> proxy;

    /// Whether the proxy reads each request and sends it on, where others only pass bytes.
    bool isForwarded() const;
    bool operator==(const Route &other) const;
};

} // namespace redial
