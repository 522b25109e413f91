#include "ui/audit/call_timeline.h"

#include "core/audit/call_text.h"
#include "core/retry/explain.h"
#include "ui/audit/call_model.h"

namespace redial::ui {

void CallTimeline::setCall(std::shared_ptr<const AuditedCall> call, Clock::time_point origin)
{
    m_call = std::move(call);
    m_origin = origin;
}

Lane CallTimeline::lane(qint64 number) const
{
    const LabAttempt &attempt = call().attempts[number - 1];
    const Duration end = attempt.end.value_or(since(m_origin));
    Lane lane{secondsAt(attempt.start), secondsAt(end), toneOf(attempt)};
    if (const std::optional<Duration> wait = waitAfter(call(), number - 1))
        lane.waitEnd = secondsAt(end + *wait);
    if (attempt.hint.isValid())
        lane.hintEnd = secondsAt(end + attempt.hint.wait);
    return lane;
}

QString CallTimeline::label(qint64 number, Part part) const
{
    const LabAttempt &attempt = call().attempts[number - 1];
    switch (part) {
    case Part::Wait: return describeDuration(waitAfter(call(), number - 1).value_or(Duration::zero()));
    case Part::Hint: return describeHint(attempt.hint);
    case Part::Attempt: break;
    }
    if (attempt.isEffect)
        return labelOf(attempt) + u" · effect"_s;
    if (attempt.cause == AnswerCause::StoredAnswer)
        return labelOf(attempt) + u" · stored"_s;
    return attempt.wasForwarded ? labelOf(attempt) + u" · forwarded"_s : labelOf(attempt);
}

QString CallTimeline::tip(qint64 number, Part part) const
{
    const LabAttempt &attempt = call().attempts[number - 1];
    if (part == Part::Wait)
        return u"The client waited %1"_s.arg(label(number, part));
    return u"Attempt %1: %2\n%3"_s.arg(groupedNumber(number), describeAttempt(attempt),
                                       attempt.key == 0 ? u"No Idempotency-Key" : u"With an Idempotency-Key");
}

std::optional<TimeMark> CallTimeline::now() const
{
    if (!m_call || call().attempts.last().end)
        return std::nullopt;
    return TimeMark{secondsAt(since(m_origin)), u"now"_s};
}

} // namespace redial::ui
