#include "core/audit/waits.h"

namespace redial {

using namespace std::chrono_literals;

std::optional<Duration> waitAfter(const Call &call, qsizetype attempt)
{
    const std::optional<Duration> &end = call.attempts[attempt].end;
    if (attempt + 1 >= call.attempts.size() || !end)
        return std::nullopt;
    // The lab may hear that a client has left a moment after it hears its next request.
    const Duration wait = call.attempts[attempt + 1].start - *end;
    return wait < -5ms ? std::nullopt : std::optional(std::max(wait, Duration::zero()));
}

bool cutsHintShort(const LabAttempt &attempt, Duration wait)
{
    const ServerHint &hint = attempt.hint;
    const bool isRetryAfter =
        hint.source == HintHeader::RetryAfter || hint.source == HintHeader::RetryAfterMs;
    if (!isRetryAfter || attempt.failure != FailureKind::None)
        return false;
    // A client may round a date down to whole seconds, and a coarse timer is up to 5% early.
    const Duration asked = hint.source == HintHeader::RetryAfter
                               ? std::chrono::floor<std::chrono::seconds>(hint.wait)
                               : hint.wait;
    return wait < scaled(asked, 0.95) - 10ms;
}

bool isResentByLibrary(const Call &call, qsizetype attempt)
{
    const LabAttempt &lost = call.attempts[attempt];
    return lost.isOnKeptConnection && lost.failure == FailureKind::Reset
           && waitAfter(call, attempt).value_or(Forever) < 25ms;
}

std::vector<OwnWait> ownWaitsOf(const Call &call)
{
    constexpr std::size_t Enough = 32;
    std::vector<OwnWait> waits;
    qint64 resends = 0;
    for (qsizetype index = 0; index + 1 < call.attempts.size() && waits.size() < Enough; ++index) {
        const LabAttempt &attempt = call.attempts[index];
        const LabAttempt &next = call.attempts[index + 1];
        // Attempts that were refused went unseen, so later ones cannot be numbered.
        if (next.followsOutage)
            break;
        const std::optional<Duration> wait = waitAfter(call, index);
        const bool answersChallenge =
            attempt.credentials != next.credentials && (attempt.status == 401 || attempt.status == 403);
        if (isResentByLibrary(call, index))
            ++resends;
        else if (wait && !answersChallenge && (!attempt.hint.isValid() || cutsHintShort(attempt, *wait)))
            waits.push_back({index - resends, *wait});
    }
    return waits;
}

QString describeWaits(const std::vector<OwnWait> &waits)
{
    constexpr std::size_t MostNamed = 5;
    QStringList words;
    for (std::size_t index = 0; index < std::min(waits.size(), MostNamed); ++index)
        words.append(describeDuration(waits[index].length));
    if (waits.size() > MostNamed)
        words.append(u"more"_s);
    const QString last = words.isEmpty() ? QString() : words.takeLast();
    return words.isEmpty() ? last : u"%1 and %2"_s.arg(words.join(u", "), last);
}

} // namespace redial
