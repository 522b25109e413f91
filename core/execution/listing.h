#pragma once

#include "core/execution/resolver.h"

namespace redial {

/// Not yet masked. The resolver is one for listing, and gains the secrets that the request writes out.
ListedRequest listRequest(Resolver &resolver);

ListedRequest maskedListing(ListedRequest request, Secrets secrets);

} // namespace redial
