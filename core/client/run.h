#pragma once

#include "core/run/runner.h"

namespace redial {

/// One request being sent under a policy. It lives in its Client's thread, and tells of each event there.
/// Deleting it cancels the run.
class Run : public QObject
{
    Q_OBJECT

public:
    ~Run() override;
    Q_DISABLE_COPY_MOVE(Run)

    /// As of the latest signal.
    const RunRecord &record() const { return m_record; }
    bool isFinished() const { return m_record.stop().has_value(); }
    /// The time on the run's clock.
    Duration elapsed() const;

    /// Stops at once, in any phase. finished() still follows.
    void cancel() { emit cancelRequested(QPrivateSignal()); }
    /// For a caller that cannot wait for that: finished() comes before this returns, with the record as it
    /// stands. If no attempt has begun yet, it only cancels.
    void abandon();
    /// Ends the current wait early.
    void retryNow() { emit retryRequested(QPrivateSignal()); }

    /// For a run that stopped as unsafe to repeat: makes one more attempt, after which the policy decides
    /// again and finished() comes again.
    void retryAnyway() { emit overruleRequested(QPrivateSignal()); }

signals:
    void attemptStarted(const redial::Attempt &attempt);
    /// The status and headers are in, and the body is growing.
    void responseStarted(const redial::Attempt &attempt);
    void redirected(const redial::Attempt &attempt);
    /// The attempt asks or waits for credentials, or sends its request again with new ones.
    void authenticating(const redial::Attempt &attempt);
    /// Its decision says whether a wait follows, and why.
    void attemptFinished(const redial::Attempt &attempt);
    void finished(const redial::RunRecord &record);

    void cancelRequested(QPrivateSignal /*tag*/);
    void retryRequested(QPrivateSignal /*tag*/);
    void overruleRequested(QPrivateSignal /*tag*/);
    void heard(qint64 attempt, QPrivateSignal /*tag*/);

private:
    friend class Client;
    Run(Runner &runner, RunRecord record, QObject *parent);

    void apply(Runner::Event event, const Attempt &attempt);

    RunRecord m_record;
    std::optional<Clock::time_point> m_origin;
    bool m_isAbandoned = false;
};

} // namespace redial
