#pragma once

#include "core/importers/curl_transfer.h"

namespace redial {

/// Auth, redirects, TLS, the proxy, and the policy that the retry and timeout options come to.
Settings curlSettings(CurlTransfer &transfer);

/// Whether `--user` is a variable that holds the password too, for Basic auth. Only a header can stand for
/// that.
bool hasWholeLogin(CurlTransfer &transfer);

} // namespace redial
