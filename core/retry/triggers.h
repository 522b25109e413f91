#pragma once

#include "core/http/failure.h"

#include <bitset>

namespace redial {

/// A set of statuses and failures, such as those that are worth another attempt.
class Triggers
{
public:
    static constexpr int FirstStatus = 100;
    static constexpr int LastStatus = 599;
    /// The failures that `on` can name. The others would only happen again.
    static constexpr std::array Failures{FailureKind::Timeout, FailureKind::Reset, FailureKind::Truncated,
                                         FailureKind::Refused, FailureKind::Dns,   FailureKind::Tls};

    static Triggers usual();

    void add(int status) { m_statuses.set(status); }
    void add(FailureKind failure) { m_failures.set(static_cast<std::size_t>(failure)); }
    bool has(int status) const { return status >= FirstStatus && status <= LastStatus && m_statuses[status]; }
    bool has(FailureKind failure) const { return m_failures[static_cast<std::size_t>(failure)]; }

    /// Reads `429,5xx,502-504,reset`, or `none`. A message continues a sentence that names the setting.
    static Result<Triggers> parse(Word text);
    QString text() const;

    bool operator==(const Triggers &) const = default;

private:
    std::bitset<LastStatus + 1> m_statuses;
    std::bitset<FailureNames.size() + 1> m_failures;
};

} // namespace redial
