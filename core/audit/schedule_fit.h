#pragma once

#include "core/audit/waits.h"
#include "core/retry/policy.h"

namespace redial {

// Both try policies with round numbers, which are what people write, and ask the retry module for their
// waits.

/// Whether the waits are too short to be any backoff.
bool areImmediate(const std::vector<OwnWait> &waits);

/// A policy with no jitter that gives these waits, but for a steady overhead and a timer's lateness.
std::optional<Policy> fitExactly(const std::vector<OwnWait> &waits);

/// The policy with jitter under which these waits are likeliest.
std::optional<Policy> fitWithJitter(const std::vector<OwnWait> &waits);

} // namespace redial
