#pragma once

#include "core/execution/parse_cache.h"
#include "core/execution/resolver.h"
#include "core/http/fault_script.h"

namespace redial {

class FaultServer;
struct Upstream;

struct SendContext {
    std::shared_ptr<Memory> memory;
    /// Null unless the request uses it. No other request has it for as long as this is held.
    std::shared_ptr<FaultServer> lab;
    FaultScript script;
    /// The lab is to stand in front of the request's own server, which is then `upstream`.
    bool takesDetour = false;
    std::shared_ptr<const Upstream> upstream;
};

/// Fills in all but the source, the context and what runs share. If `context.lab` is set by then, as a result
/// of resolving the request, it is given its script. A problem is left in the resolver.
PreparedRequest resolveRequest(Resolver &resolver, const SessionOptions &options, ParseCache &parsed,
                               SendContext &context);

/// The resolver is one for export, and is left with any problem.
RequestSketch sketchRequest(Resolver &resolver, const SessionOptions &options, ParseCache &parsed);

} // namespace redial
