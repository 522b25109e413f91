#pragma once

#include "core/retry/policy.h"

#include <span>

namespace redial {

inline constexpr qint64 MostAttempts = 1'000'000'000;

/// One `key=value` of the policy text. The parser, the printer and the form are all driven by these.
struct PolicyKey {
    QStringView name;
    bool (*appliesTo)(Strategy);
    /// A problem's message continues a sentence that starts with the key's name.
    std::optional<Diagnostic> (*read)(Policy &, Word value);
    QString (*write)(const Policy &);
};

/// In the order in which they are printed.
std::span<const PolicyKey> policyKeys();
const PolicyKey *findPolicyKey(QStringView name);

/// The key that sets the same thing in another way, such as `retries` for `attempts`; or nothing.
QStringView rivalKey(QStringView name);

} // namespace redial
