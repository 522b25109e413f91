#pragma once

#include "core/run/attempt.h"

namespace redial {

/// Why the request was made: "Sent again to answer the server's Digest challenge". Empty for the attempt's
/// own.
QString reasonFor(const Hop &hop);

/// "POST https://id.example.com/token → 200". The query is left out, since it may hold a key.
QString describeHop(const Hop &hop);

/// A line for each hop, with its reason. Empty if the attempt made only its own request.
QStringList describeHops(const Attempt &attempt);

/// " after 2 redirects", " after a token request and a 401", or nothing.
QString describeDetours(const Attempt &attempt);

/// The outcome's label with what led to it: "302 → 200", "token → 401 → token → 200".
QString detourLabel(const Attempt &attempt);

} // namespace redial
