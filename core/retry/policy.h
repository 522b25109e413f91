#pragma once

#include "core/base/duration.h"
#include "core/http/failure.h"

#include <bitset>
#include <optional>

namespace redial {

enum class Strategy { None, Fixed, Scheduled, Linear, Exponential };

struct Jitter {
    enum class Kind { None, Add, Full, Equal, Spread, Decorrelated };

    Kind kind = Kind::None;
    Duration added{};   ///< Add
    double percent = 0; ///< Spread

    bool operator==(const Jitter &) const = default;
};

/// The statuses and failures that are worth another attempt.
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

    bool operator==(const Triggers &) const = default;

private:
    std::bitset<LastStatus + 1> m_statuses;
    std::bitset<FailureNames.size() + 1> m_failures;
};

/// What a server's hint does to the backoff.
enum class HintMode { Floor, Replace, Ignore };

/// Whether a method that is not idempotent may be repeated.
enum class UnsafeMode { Auto, Always, Never };

/// Everything that decides whether and when to try again. As constructed, it is the default policy.
/// An empty optional means no limit. docs/policies.md describes each setting.
struct Policy {
    Strategy strategy = Strategy::Exponential;
    /// The preset that this policy was written from, if any.
    QString preset;

    std::optional<qint64> attempts = 4;
    /// The first wait; `every` in a scheduled policy.
    Duration delay = std::chrono::seconds(1);
    Duration step = std::chrono::seconds(1);
    double factor = 2;
    /// A scheduled policy's list, of which the last repeats. It takes the place of `delay`.
    QList<Duration> waits;
    std::optional<Duration> maxDelay = std::chrono::seconds(30);
    Jitter jitter{Jitter::Kind::Add, std::chrono::seconds(1)};

    /// The key `for`.
    std::optional<Duration> window;
    std::optional<Duration> deadline;
    std::optional<Duration> timeout = std::chrono::seconds(30);

    Triggers on = Triggers::usual();
    HintMode hintMode = HintMode::Floor;
    std::optional<Duration> longestHint = std::chrono::minutes(5);
    UnsafeMode unsafe = UnsafeMode::Auto;
    bool addsIdempotencyKey = false;

    static Policy of(Strategy strategy);

    /// No attempt starts at or after this time.
    std::optional<Duration> timeLimit() const;

    bool operator==(const Policy &) const = default;
};

} // namespace redial
