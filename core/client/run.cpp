#include "core/client/run.h"

#include <QCoreApplication>

namespace redial {

Run::Run(Runner &runner, RunRecord record, QObject *parent) : QObject(parent), m_record(std::move(record))
{
    // Queued even on one thread, so that neither is called back in the middle of its own work.
    constexpr Qt::ConnectionType Queued = Qt::QueuedConnection;
    connect(this, &Run::cancelRequested, &runner, &Runner::cancel, Queued);
    connect(this, &Run::retryRequested, &runner, &Runner::retryNow, Queued);
    connect(this, &Run::overruleRequested, &runner, &Runner::retryAnyway, Queued);
    connect(this, &QObject::destroyed, &runner, &QObject::deleteLater);
    connect(this, &Run::heard, &runner, &Runner::noteHeard, Queued);
    connect(&runner, &Runner::started, this, [this](Clock::time_point origin) { m_origin = origin; });
    connect(&runner, &Runner::progressed, this, &Run::apply, Queued);
    connect(
        &runner, &Runner::finished, this,
        [this](StopReason stop, Duration totalTime) {
            if (m_isAbandoned)
                return;
            m_record.finish(stop, totalTime);
            emit finished(m_record);
        },
        Queued);
}

Run::~Run()
{
    cancel();
}

Duration Run::elapsed() const
{
    if (isFinished())
        return m_record.totalTime();
    return m_origin ? since(*m_origin) : Duration::zero();
}

void Run::abandon()
{
    cancel();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    if (isFinished() || m_record.attempts().empty())
        return;
    m_isAbandoned = true;
    if (Attempt last = m_record.attempts().back(); !last.decision) {
        AttemptDetails details = *last.details;
        details.hops.last().failure = {FailureKind::Cancelled, "cancelled"};
        // Only the engine knows, and it is safer to think so.
        details.hops.last().sent = last.outcome.sent = true;
        last.details = std::make_shared<AttemptDetails>(details);
        last.outcome.failure = FailureKind::Cancelled;
        last.decision = {.stop = StopReason::Cancelled};
        last.end = elapsed();
        m_record.update(last);
    }
    m_record.finish(StopReason::Cancelled, elapsed());
    emit finished(m_record);
}

void Run::apply(Runner::Event event, const Attempt &attempt)
{
    if (m_isAbandoned)
        return;
    m_record.update(attempt);
    if (event == Runner::Event::AttemptFinished && attempt.number % (Runner::MostUnheard / 8) == 0)
        emit heard(attempt.number, QPrivateSignal());
    switch (event) {
    case Runner::Event::AttemptStarted: emit attemptStarted(attempt); break;
    case Runner::Event::ResponseStarted: emit responseStarted(attempt); break;
    case Runner::Event::Redirected: emit redirected(attempt); break;
    case Runner::Event::Authenticating: emit authenticating(attempt); break;
    case Runner::Event::AttemptFinished: emit attemptFinished(attempt); break;
    }
}

} // namespace redial
