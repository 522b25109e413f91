#pragma once

#include "core/importers/curl_transfer.h"

namespace redial {

/// Auth, redirects, TLS, the proxy, and the policy that the retry and timeout options come to.
Settings curlSettings(CurlTransfer &transfer);

} // namespace redial
