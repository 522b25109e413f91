#include "core/run/summary.h"

#include "core/retry/explain.h"
#include "core/run/hop_summary.h"

namespace redial {
namespace {

QString methodOf(const Attempt &attempt)
{
    return attempt.hop() ? QString::fromLatin1(attempt.hop()->request.method) : u"request"_s;
}

QString placeAmongAttempts(qint64 number, const Policy &policy)
{
    const QString place = groupedNumber(number);
    return policy.attempts ? u"%1 of %2"_s.arg(place, groupedNumber(*policy.attempts)) : place;
}

bool canBeTrigger(const Outcome &outcome)
{
    if (outcome.failure != FailureKind::None)
        return std::ranges::contains(Triggers::Failures, outcome.failure);
    return outcome.status <= Triggers::LastStatus;
}

bool neededCredentials(const Attempt &attempt)
{
    return attempt.details && std::ranges::any_of(attempt.details->hops, [](const Hop &hop) {
               return hop.cause != HopCause::Attempt && hop.cause != HopCause::Redirect;
           });
}

Summary summarizeUnsafe(const Attempt &last, const Policy &policy)
{
    const QString method = methodOf(last);
    Summary summary{last.outcome.isMethodListed && last.outcome.mayHaveBeenApplied()
                        ? u"Not repeated: the server may have applied this %1"_s.arg(method)
                        : u"Not repeated: the policy never repeats a %1"_s.arg(method)};
    // Neither remedy helps a policy that has no attempt left.
    if (policy.attempts == last.number)
        return summary;
    summary.remedies.append(Remedy::RetryAnyway);
    if (policy.unsafe == UnsafeMode::Auto && last.outcome.isMethodListed)
        summary.remedies.append(Remedy::AddIdempotencyKey);
    return summary;
}

Summary summarizeStop(const RunRecord &record, const Attempt &last)
{
    const Policy &policy = record.policy();
    const QString time = describeDuration(record.totalTime());
    const QString outcome = describeOutcome(last.outcome);
    const QString reason = reasonAfter(last, record);
    const QString attempts = counted(last.number, u"attempt");

    switch (record.stop().value_or(StopReason::Cancelled)) {
    case StopReason::Success:
        if (last.number == 1)
            return {u"Succeeded on the first attempt in %1"_s.arg(time)};
        return {u"Succeeded on attempt %1 after %2"_s.arg(placeAmongAttempts(last.number, policy), time)};
    case StopReason::NotRetryable:
        if (last.outcome.failure == FailureKind::Auth)
            return {u"Stopped: %1"_s.arg(reason)};
        if (last.outcome.failure == FailureKind::None
            && (last.outcome.verdict || policy.stopsAt(last.outcome.hint)))
            return {u"Failed with %1: %2"_s.arg(outcome, reason)};
        if (!canBeTrigger(last.outcome))
            return {u"Failed (%1), which another attempt would not mend"_s.arg(outcome)};
        return {u"Failed with %1, which the policy does not retry"_s.arg(outcome),
                {},
                policy.attempts == last.number ? QList<Remedy>() : QList{Remedy::RetryOnThis}};
    case StopReason::CheckFailed: return {u"A check failed on %1"_s.arg(outcome)};
    case StopReason::UnsafeToRepeat: return summarizeUnsafe(last, policy);
    case StopReason::AttemptsExhausted:
        if (last.number == 1)
            return {u"Failed with %1; %2"_s.arg(outcome, reason)};
        return {u"Gave up after %1 in %2; the last ended with %3"_s.arg(attempts, time, outcome)};
    case StopReason::TimeExhausted: return {u"Out of time after %1: %2"_s.arg(attempts, reason)};
    case StopReason::RetryAfterTooLong: {
        const bool allowable = last.outcome.hint.wait <= LongestSetting;
        return {
            u"Stopped: %1"_s.arg(reason), {}, allowable ? QList{Remedy::AllowLongerHint} : QList<Remedy>()};
    }
    case StopReason::CircuitOpen:
    case StopReason::BudgetExhausted:
        if (last.outcome.failure == FailureKind::CircuitOpen)
            return {u"Stopped: %1"_s.arg(reason)};
        return {u"Stopped after %1, on %2: %3"_s.arg(attempts, outcome, reason)};
    case StopReason::Cancelled: break;
    }
    return {u"Cancelled after %1 in %2"_s.arg(attempts, time)};
}

} // namespace

Summary summarize(const RunRecord &record)
{
    const Attempt &last = record.attempts().back();
    Summary summary = summarizeStop(record, last);
    const bool failed = last.outcome.failure != FailureKind::None;
    const bool unsafe = record.stop() == StopReason::UnsafeToRepeat;

    QStringList details{capitalized(problemOf(last))};
    if (unsafe && !failed)
        details.prepend(u"It answered %1"_s.arg(describeOutcome(last.outcome)));
    if (!unsafe && failed && last.outcome.mayHaveBeenApplied())
        details.append(u"The %1 may have been applied"_s.arg(methodOf(last)));
    if (const QString detours = describeDetours(last); !failed && neededCredentials(last))
        details.append(u"The answer came%1"_s.arg(detours));
    details.removeAll(QString());
    summary.detail = details.join(u". ");
    return summary;
}

QString describeTicking(Duration time)
{
    if (time >= std::chrono::seconds(100))
        return describeDuration(time);
    return QString::number(toSeconds(std::max(time, Duration::zero())), 'f', 1) + u" s"_s;
}

QString describeProgress(const RunRecord &record, Duration elapsed)
{
    const Attempt &last = record.attempts().back();
    if (const std::optional<Duration> wait = last.wait()) {
        return u"Attempt %1 starts in %2"_s.arg(placeAmongAttempts(last.number + 1, record.policy()),
                                                describeTicking(last.end + *wait - elapsed));
    }
    if (last.details && !last.decision && !last.details->authNote.isEmpty())
        return u"Attempt %1 is %2"_s.arg(placeAmongAttempts(last.number, record.policy()),
                                         last.details->authNote);
    return u"Attempt %1 in flight for %2"_s.arg(placeAmongAttempts(last.number, record.policy()),
                                                describeTicking(elapsed - last.start));
}

QString describeRemedy(Remedy remedy, const RunRecord &record)
{
    switch (remedy) {
    case Remedy::RetryAnyway: return "Retry anyway";
    case Remedy::AddIdempotencyKey: return "Add an idempotency key";
    case Remedy::RetryOnThis: return u"Retry on %1"_s.arg(outcomeLabel(record.attempts().back().outcome));
    case Remedy::AllowLongerHint: break;
    }
    return "Allow that wait";
}

PolicyChange changeFor(Remedy remedy, const RunRecord &record)
{
    const Outcome &outcome = record.attempts().back().outcome;
    switch (remedy) {
    case Remedy::RetryAnyway: return {"unsafe", "always"};
    case Remedy::AddIdempotencyKey: return {"idempotency-key", "auto"};
    case Remedy::AllowLongerHint:
        return {"max-retry-after", durationText(std::chrono::ceil<std::chrono::minutes>(outcome.hint.wait))};
    case Remedy::RetryOnThis: break;
    }
    Triggers widened = record.policy().on;
    if (outcome.failure == FailureKind::None)
        widened.add(outcome.status);
    else
        widened.add(outcome.failure);
    return {"on", widened.text()};
}

QString reasonAfter(const Attempt &attempt, const RunRecord &record)
{
    if (!attempt.decision)
        return {};
    const bool stoppedInWait =
        record.stop() && attempt.number == record.attemptCount() && attempt.decision->stop != record.stop();
    if (stoppedInWait
        && (record.stop() == StopReason::TimeExhausted || record.stop() == StopReason::CircuitOpen))
        return explain({.stop = record.stop()}, attempt.outcome, record.policy());

    QString reason = explain(*attempt.decision, attempt.outcome, record.policy());
    if (stoppedInWait)
        return reason + u"; cancelled while waiting"_s;
    const Attempt *next = record.find(attempt.number + 1);
    if (!next || !next->startedEarly)
        return reason;
    return reason + (attempt.wait() ? u"; cut short by Retry now"_s : u"; repeated by Retry anyway"_s);
}

QString problemOf(const Attempt &attempt)
{
    if (!attempt.details || attempt.outcome.failure == FailureKind::Cancelled)
        return {};
    if (const std::optional<Failure> &failure = attempt.hop()->failure)
        return failure->message;
    const QList<CheckResult> &checks = attempt.details->checks;
    const auto failed = std::ranges::find(checks, false, &CheckResult::passed);
    const QString note = attempt.decision && attempt.decision->stop != StopReason::Success
                             ? attempt.details->authNote
                             : QString();
    if (failed == checks.end())
        return note;
    return note.isEmpty() ? failed->describe() : u"%1; %2"_s.arg(failed->describe(), note);
}

} // namespace redial
