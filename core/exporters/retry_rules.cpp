#include "core/exporters/retry_rules.h"

#include "core/http/request.h"
#include "core/retry/machine.h"
#include "core/retry/policy_text.h"

namespace redial {
namespace {

QStringList lostKeysOf(Policy policy)
{
    static const QStringList Lost{"throttle-delay", "verdict-header", "hint-on", "hint-forms",  "hint-bad",
                                  "hint-step",      "budget",         "breaker", "hint-headers"};
    policy.preset.clear();
    QStringList words = policyText(policy).split(u' ');
    words.removeIf([&policy](const QString &word) {
        if (word.startsWith(u"first-wait="))
            return policy.jitter.kind != Jitter::Kind::Decorrelated;
        const bool isLost = Lost.contains(word.section(u'=', 0, 0)) || word == u"jitter=smooth"
                            || word == u"hint-over=clamp-extra";
        return !isLost || word == u"hint-headers=Retry-After";
    });
    return words;
}

} // namespace

RetryRules RetryRules::of(const Policy &policy, const Request &request)
{
    RetryRules rules{policy};
    if (policy.attempts == 1)
        return rules;
    Policy unlimited = policy;
    unlimited.attempts.reset();
    unlimited.window = unlimited.deadline = std::nullopt;
    const auto isRetried = [&](Outcome outcome) {
        const std::optional<StopReason> stop = RetryMachine(unlimited).decide({}, outcome, MiddleDraw).stop;
        rules.isHeldBack |= stop == StopReason::UnsafeToRepeat;
        return !stop;
    };
    for (int status = 400; status <= Triggers::LastStatus; ++status) {
        Outcome outcome = Outcome::awaitedFor(request, policy);
        outcome.status = status;
        const bool isAlways = isRetried(outcome);
        outcome.hint.source = HintHeader::RetryAfter;
        if (isAlways || isRetried(outcome))
            (isAlways ? rules.statuses : rules.hintedStatuses).append(status);
    }
    for (const FailureKind failure : Triggers::Failures) {
        Outcome outcome = Outcome::awaitedFor(request, policy);
        outcome.failure = failure;
        outcome.sent = failure == FailureKind::Timeout || failure == FailureKind::Reset
                       || failure == FailureKind::Truncated;
        if (isRetried(outcome))
            rules.failures.append(failure);
    }
    rules.lostKeys = lostKeysOf(policy);
    return rules;
}

} // namespace redial
