#pragma once

#include "core/retry/policy_text.h"

namespace redial::test {

/// For text that a test knows to be valid.
inline Policy policyOf(const QString &text)
{
    const Result<Policy> policy = parsePolicy(text);
    if (!policy)
        qFatal("%s: %s", qPrintable(text), qPrintable(policy.error().message));
    return *policy;
}

} // namespace redial::test
