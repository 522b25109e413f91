#pragma once

#include "core/base/duration.h"
#include "core/retry/guard.h"
#include "core/retry/server_hint.h"

#include <optional>

namespace redial {

enum class Strategy { None, Fixed, Scheduled, Linear, Exponential };

struct Jitter {
    enum class Kind { None, Add, Full, Equal, Spread, Down, Decorrelated, Smooth };

    Kind kind = Kind::None;
    Duration added{};   ///< Add
    double percent = 0; ///< Spread, Down

    /// Whether a wait depends on the draw before it too.
    bool hasMemory() const { return kind == Kind::Decorrelated || kind == Kind::Smooth; }
    bool operator==(const Jitter &) const = default;
};

/// What a server's hint does to the backoff.
enum class HintMode { Floor, Replace, Ignore };

/// What becomes of a hint that is over `max-retry-after`.
enum class LongHint {
    Stop,
    Clamp,
    /// The limit is on what the hint adds to the backoff.
    ClampExtra,
};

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
    /// Takes the place of the first wait, with no jitter.
    std::optional<Duration> firstWait;
    /// Takes the place of `delay` after a 429.
    std::optional<Duration> throttleDelay;
    Duration minDelay{};
    std::optional<Duration> maxDelay = std::chrono::seconds(30);
    Jitter jitter{Jitter::Kind::Add, std::chrono::seconds(1)};

    /// The key `for`.
    std::optional<Duration> window;
    std::optional<Duration> deadline;
    std::optional<Duration> timeout = std::chrono::seconds(30);

    Triggers on = Triggers::usual();
    /// Retried only with a hint that can be read.
    Triggers onHint;
    /// Empty: all.
    QByteArrayList methods;
    /// Retried even where `methods` does not name the request's.
    Triggers onAnyMethod;
    /// A response header whose `true` or `false` overrules `on`.
    QByteArray verdictHeader;

    HintMode hintMode = HintMode::Floor;
    HintSyntax hints;
    /// Whether the backoff is used in place of a hint of 0, or of a time in the past.
    bool skipsZeroHint = false;
    bool skipsPastHint = false;
    bool stopsOnBadHint = false;
    /// Whether a wait that a hint set leaves the backoff at the step that it was at.
    bool hintHoldsBackoff = false;
    LongHint longHint = LongHint::Stop;
    std::optional<Duration> longestHint = std::chrono::minutes(5);

    UnsafeMode unsafe = UnsafeMode::Auto;
    bool addsIdempotencyKey = false;

    GuardRules guard;

    static Policy of(Strategy strategy);

    /// No attempt starts at or after this time.
    std::optional<Duration> timeLimit() const;
    /// How long an attempt that starts then may take.
    Duration timeAllowedAt(Duration start) const
    {
        return std::min(timeout.value_or(Forever), deadline ? *deadline - start : Forever);
    }
    /// Smooth jitter's waits make up for each other, unless one is cut or replaced. The least and the most
    /// draws then no longer give the least and the most total.
    bool cutsSmoothJitter() const
    {
        return jitter.kind == Jitter::Kind::Smooth
               && (maxDelay || firstWait || throttleDelay || minDelay > Duration::zero());
    }
    /// Whether `hint-bad=stop` applies: a hint was sent, and none could be read.
    bool stopsAt(const ServerHint &hint) const
    {
        return stopsOnBadHint && hint.isPresent() && !hint.isValid();
    }
    bool listsMethod(QByteArrayView method) const { return methods.isEmpty() || methods.contains(method); }

    bool operator==(const Policy &) const = default;
};

} // namespace redial
