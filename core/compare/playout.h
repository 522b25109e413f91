#pragma once

#include "core/retry/plan.h"

#include <functional>
#include <variant>

namespace redial {

/// A server that is down for a time from the start, and then answers 200.
struct ServerOutage {
    enum class Failure { Unavailable, Refused };

    Duration length{};
    Failure failure = Failure::Unavailable;

    FaultStep failingStep() const;
};

/// What a policy is played against.
struct Trial {
    std::variant<FaultScript, ServerOutage> server;
    QByteArray method = "GET";
};

struct PlayedAttempt {
    Duration start{};
    Duration end{};
    Outcome outcome;
    /// Empty if the attempt has not ended.
    std::optional<Decision> decision;
    /// In a real run.
    bool openedConnection = false;
};

/// One run.
struct Playout {
    std::vector<PlayedAttempt> attempts;
    /// Empty if it was cut at the horizon, or is under way.
    std::optional<StopReason> stop;
    /// In a real run that has ended: the writes that the lab applied.
    qint64 effects = 0;

    Duration end() const { return attempts.empty() ? Duration::zero() : attempts.back().end; }
};

/// How a run ended, without its attempts.
struct Finish {
    qint64 attempts = 0;
    Duration lastStart{};
    Duration end{};
    std::optional<StopReason> stop;
    bool hadHint = false;
};

/// A source of draws: seeded ones, or the same every time.
using Draws = std::function<Draw()>;
Draws seededDraws(Seed seed);

/// On a virtual clock, to at most EndlessHorizon attempts. A seed gives the draws of a real run with that
/// seed.
Finish playToEnd(const Policy &policy, const Trial &trial, const Draws &draws,
                 const std::function<void(const PlayedAttempt &)> &watch = {});
Playout playOut(const Policy &policy, const Trial &trial, const Draws &draws);

/// "succeeded on attempt 3 after 3.4 s"
QString describePlayout(const Playout &playout);

} // namespace redial
