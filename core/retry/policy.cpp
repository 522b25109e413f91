#include "core/retry/policy.h"

namespace redial {

Policy Policy::of(Strategy strategy)
{
    Policy policy{.strategy = strategy};
    if (strategy != Strategy::Exponential) {
        policy.maxDelay.reset();
        policy.jitter = {};
    }
    switch (strategy) {
    case Strategy::None: policy.attempts = 1; break;
    case Strategy::Fixed: policy.attempts = 3; break;
    case Strategy::Scheduled:
        policy.attempts.reset();
        policy.delay = std::chrono::seconds(3);
        policy.window = std::chrono::seconds(60);
        break;
    case Strategy::Linear:
    case Strategy::Exponential: break;
    }
    return policy;
}

std::optional<Duration> Policy::timeLimit() const
{
    if (window && deadline)
        return std::min(window, deadline);
    return window ? window : deadline;
}

} // namespace redial
