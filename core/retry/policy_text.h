#pragma once

#include "core/retry/policy.h"

namespace redial {

/// Reads a strategy or preset name and `key=value` pairs. With no name, the strategy is exponential.
Result<Policy> parsePolicy(const QString &text);

/// The shortest text that parses to the policy: its name, and the keys that differ from that name's defaults.
QString policyText(const Policy &policy);

/// The preset's name, or the strategy's.
QString policyName(const Policy &policy);

// These edit text that need not be valid, and leave the rest of it as it was typed.

/// Sets a key, or removes it if the value is empty.
QString withPolicyKey(const QString &text, QStringView key, const QString &value);
/// Changes the strategy or preset, and keeps the settings that are valid for it.
QString withPolicyName(const QString &text, const QString &name);

} // namespace redial
