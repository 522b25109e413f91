#include "ui/results/run_source.h"

#include "core/retry/explain.h"
#include "core/retry/plan.h"
#include "core/run/hop_summary.h"
#include "core/run/report.h"
#include "core/run/summary.h"
#include "ui/models/attempt_masking.h"
#include "ui/models/attempt_model.h"

namespace redial::ui {
namespace {

constexpr int MostPlannedLanes = 5;

QString describeAttempt(const Attempt &attempt)
{
    if (!attempt.decision)
        return u"Attempt %1 is in flight"_s.arg(groupedNumber(attempt.number));
    QStringList lines{
        u"Attempt %1: %2"_s.arg(groupedNumber(attempt.number), describeOutcome(attempt.outcome)),
        capitalized(problemOf(attempt)),
        u"Started at %1, took %2%3"_s.arg(describeDuration(attempt.start),
                                          describeDuration(attempt.duration()),
                                          attempt.reusedConnection ? u", on a reused connection" : u"")};
    for (const QString &hop : describeHops(attempt))
        lines.append(excerpt(hop, 140));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace

Tone toneOf(const Attempt &attempt)
{
    switch (gradeOf(attempt)) {
    case AttemptGrade::InFlight: return Tone::Active;
    case AttemptGrade::Succeeded: return Tone::Success;
    case AttemptGrade::Rejected: return Tone::Warning;
    case AttemptGrade::ServerError: return Tone::Error;
    case AttemptGrade::Lost: return Tone::Lost;
    case AttemptGrade::Cancelled: break;
    }
    return Tone::Neutral;
}

qint64 RunSource::firstLane() const
{
    return m_controller.record() ? record().omittedCount() + 1 : 1;
}

qint64 RunSource::lastLane() const
{
    return m_controller.record() ? record().attemptCount() : 0;
}

Lane RunSource::lane(qint64 number) const
{
    const RunRecord &run = record();
    const Attempt &attempt = *run.find(number);
    Lane lane{toSeconds(attempt.start), toSeconds(attempt.decision ? attempt.end : m_controller.elapsed()),
              toneOf(attempt)};
    const std::optional<Duration> waited = run.waitedAfter(attempt);
    if (const std::optional<Duration> wait = waited ? waited : attempt.wait())
        lane.waitEnd = toSeconds(attempt.end + *wait);
    if (attempt.outcome.hint.isValid() && attempt.decision && attempt.decision->stop != StopReason::Success)
        lane.hintEnd = toSeconds(attempt.end + attempt.outcome.hint.wait);
    return lane;
}

QString RunSource::label(qint64 number, Part part) const
{
    const Attempt &attempt = *record().find(number);
    switch (part) {
    case Part::Wait: return describeDuration(shownWait(attempt, record()).value_or(Duration::zero()));
    case Part::Hint: return describeHint(attempt.outcome.hint);
    case Part::Attempt: break;
    }
    if (!attempt.decision && attempt.details && !attempt.details->authNote.isEmpty())
        return "authenticating";
    if (!attempt.decision)
        return attempt.outcome.status == 0 ? u"waiting"_s : u"%1 arriving"_s.arg(attempt.outcome.status);
    return detourLabel(attempt);
}

Attempt RunSource::shownAttempt(qint64 number) const
{
    const Attempt &attempt = *record().find(number);
    return m_controller.isRevealed() || !attempt.details ? attempt
                                                         : maskedButForBodies(attempt, m_controller.hidden());
}

QString RunSource::tip(qint64 number, Part part) const
{
    const Attempt attempt = shownAttempt(number);
    const QString reason = capitalized(reasonAfter(attempt, record()));
    const std::optional<Duration> wait = attempt.wait();
    if (part == Part::Attempt)
        return wait || reason.isEmpty() ? describeAttempt(attempt)
                                        : describeAttempt(attempt) + u'\n' + reason;
    return u"%1\n%2"_s.arg(
        part == Part::Wait ? u"Wait of %1"_s.arg(label(number, part)) : label(number, part), reason);
}

std::vector<double> RunSource::planned() const
{
    const std::vector<Duration> starts = forecast(MostPlannedLanes);
    std::vector<double> seconds(starts.size());
    std::ranges::transform(starts, seconds.begin(), toSeconds);
    return seconds;
}

bool RunSource::plansMore() const
{
    return std::ssize(forecast(MostPlannedLanes + 1)) > MostPlannedLanes;
}

std::vector<Duration> RunSource::forecast(int most) const
{
    if (m_controller.record() && !m_controller.isRunning())
        return {};

    // `next` is the attempt whose outcome is not yet known.
    std::vector<Duration> starts;
    qint64 made = 0;
    Duration next{};
    Duration lastWait{};
    if (m_controller.record()) {
        const Attempt &last = record().attempts().back();
        if (last.decision && !last.wait())
            return {};
        made = last.decision ? last.number : last.number - 1;
        const Attempt *before = record().find(made);
        lastWait = before ? before->wait().value_or(lastWait) : lastWait;
        next = last.decision ? last.end + lastWait : m_controller.elapsed();
    }
    if (made == lastLane())
        starts.push_back(next);
    const int room = most - static_cast<int>(starts.size());
    std::ranges::copy(forecastStarts(RetryMachine(policy(), {made, stepsHeld(), {lastWait}}), next, room),
                      std::back_inserter(starts));
    return starts;
}

qint64 RunSource::stepsHeld() const
{
    if (!m_controller.record() || !policy().hintHoldsBackoff)
        return 0;
    return std::ranges::count_if(record().attempts(), [](const Attempt &attempt) {
        return attempt.decision && attempt.decision->hinted;
    });
}

std::optional<TimeMark> RunSource::now() const
{
    if (!m_controller.record() || !m_controller.isRunning())
        return std::nullopt;
    const Attempt &last = record().attempts().back();
    const Duration elapsed = m_controller.elapsed();
    const std::optional<Duration> wait = last.wait();
    return TimeMark{toSeconds(elapsed),
                    wait ? u"retry in %1"_s.arg(describeTicking(last.end + *wait - elapsed)) : u"now"_s};
}

std::optional<TimeMark> RunSource::limit() const
{
    const std::optional<Duration> time = policy().timeLimit();
    if (!time)
        return std::nullopt;
    return TimeMark{toSeconds(*time), u"%1 %2"_s.arg(time == policy().deadline ? u"deadline" : u"time limit",
                                                     describeDuration(*time))};
}

qint64 RunSource::lastWait() const
{
    return lastLane() > 0 && !record().attempts().back().wait() ? lastLane() - 1 : lastLane();
}

WaitBand RunSource::band(qint64 number) const
{
    const Attempt &attempt = *record().find(number);
    const Decision decision = attempt.decision.value_or(Decision());
    const std::optional<Duration> actual = record().waitedAfter(attempt);
    return {toSeconds(decision.backoff.least), toSeconds(decision.backoff.most),
            actual ? std::optional(toSeconds(*actual)) : std::nullopt, decision.hinted};
}

QString RunSource::waitTip(qint64 number) const
{
    const Attempt &attempt = *record().find(number);
    const Backoff backoff = attempt.decision.value_or(Decision()).backoff;
    const std::optional<Duration> actual = record().waitedAfter(attempt);
    return u"After attempt %1: planned %2, %3\n%4"_s.arg(
        groupedNumber(number), describeRange({backoff.least, backoff.most}),
        actual ? u"waited %1"_s.arg(describeDuration(*actual)) : u"still waiting"_s,
        capitalized(reasonAfter(attempt, record())));
}

const Policy &RunSource::policy() const
{
    return m_controller.record() ? record().policy() : m_idlePolicy;
}

} // namespace redial::ui
