#pragma once

#include "core/base/alarm.h"
#include "core/run/run_record.h"

namespace redial {

class AttemptSender;

/// Carries out one run: it starts attempts, checks them and waits, and leaves every decision to the
/// RetryMachine.
class Runner : public QObject
{
    Q_OBJECT

public:
    enum class Event { AttemptStarted, ResponseStarted, Redirected, Authenticating, AttemptFinished };

    /// How far a run goes ahead of a listener that has stalled, so that unread events cannot fill memory.
    static constexpr qint64 MostUnheard = 256;

    Runner(const Request &request, Policy policy, const RunOptions &options, Seed seed);

    void start(Transport &transport);
    void cancel();
    /// Ends the current wait early.
    void retryNow();
    /// Takes up a run that stopped as unsafe to repeat, with one more attempt.
    void retryAnyway();
    /// The listener has dealt with the attempts up to this one.
    void noteHeard(qint64 attempt);

signals:
    void started(redial::Clock::time_point origin);
    /// With the attempt as it now stands.
    void progressed(redial::Runner::Event event, const redial::Attempt &attempt);
    void finished(redial::StopReason stop, redial::Duration totalTime);

private:
    enum class Phase { NotStarted, Sending, Checking, Waiting, AwaitingListener, Finished };

    Duration elapsed() const { return since(m_origin); }
    void armDeadline();
    void beginAttempt(bool early);
    void attemptSent(const std::optional<Decision> &forced);
    void runChecks(const Response &response);
    void interrupt(const Failure &failure);
    void concludeAttempt(const std::optional<Decision> &forced = std::nullopt);
    void publish(Event event);
    void finish(StopReason stop);

    Policy m_policy;
    RetryMachine m_machine{m_policy};
    Random m_random;
    QList<Check> m_checks;
    AttemptSender *m_sender;
    Transport *m_transport = nullptr;
    std::shared_ptr<GuardSet> m_guards;
    RetryGuard *m_guard = nullptr;

    Phase m_phase = Phase::NotStarted;
    Clock::time_point m_origin;
    Attempt m_attempt;
    qint64 m_heard = 0;
    AttemptDetails m_details;

    Alarm m_deadline{this};
    Alarm m_wait{this};
};

} // namespace redial
