#pragma once

#include "core/lab/lab_rules.h"
#include "core/lab/request_reader.h"
#include "core/net/route.h"

namespace redial {

/// The request line and headers with which a request goes on to the upstream.
QByteArray upstreamHead(const ReceivedRequest &request, const Upstream &upstream, const Route &route);

/// The upstream's headers as they go back. A Location on the upstream is turned into one on the lab.
Headers headersForClient(const Headers &headers, const Upstream &upstream);

} // namespace redial
