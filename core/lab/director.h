#pragma once

// The first of these that applies answers a request. Only the last moves the script on.
//
//   1. the rate limit      429
//   2. a random fault
//   3. Idempotency-Key     409 while its effect is in progress, 422 for another payload
//   4. the script's step   one that takes effect is forwarded, or replayed from the ledger, or is an effect

#include "core/lab/call_log.h"
#include "core/lab/job_board.h"
#include "core/lab/lab_rules.h"
#include "core/lab/ledger.h"
#include "core/lab/rate_limiter.h"

#include <QMutex>
#include <QObject>

namespace redial {

/// What a connection is to do with a request.
struct Turn {
    FaultAction action = FaultAction::Respond;
    Duration delay{};
    /// With an upstream, only the headers to add to its answer.
    Answer answer;
    /// Null: the lab answers by itself.
    std::shared_ptr<const Upstream> upstream;
    Ticket ticket;
};

/// Decides what becomes of each request, and keeps the log. It has no socket, and any thread may call it.
class Director : public QObject
{
    Q_OBJECT

public:
    Director() { setRules({}); }

    /// Starts its limiters and random draws afresh. Calls go on where they were.
    void setRules(const LabRules &rules);
    /// The same, and forgets all calls, keys and jobs.
    void restart(const std::optional<LabRules> &rules = std::nullopt);

    RequestReader::Tail tailWanted() const { return m_tailWanted; }
    Turn direct(const ReceivedRequest &request, const Arrival &arrival);

    /// Makes a change to the log, such as to end an attempt.
    template <typename... Parameters, typename... Arguments>
    void note(void (CallLog::*change)(Parameters...), Arguments &&...arguments)
    {
        const QMutexLocker lock(&m_mutex);
        (m_log.*change)(std::forward<Arguments>(arguments)...);
        announce();
    }
    LabSnapshot takeSnapshot();

signals:
    /// Once, until the next snapshot is taken. It must be connected as queued.
    void logChanged();

private:
    struct Scene;
    struct RouteState {
        Random random;
        std::optional<RateLimiter> limiter;
    };

    void adopt(const LabRules &rules);
    void announce();
    AnswerCause decide(Scene &scene);
    std::optional<AnswerCause> refuseByKey(Scene &scene) const;
    /// Gives a cause if the answer is not simply the step's.
    std::optional<AnswerCause> play(Scene &scene, const FaultStep &step);
    Answer answerOf(const Scene &scene, const FaultStep &step);
    static Headers headersOf(const Scene &scene, const FaultStep &step);

    QMutex m_mutex;
    LabRules m_rules;
    Seed m_seed = 0;
    std::vector<RouteState> m_states;
    std::atomic<RequestReader::Tail> m_tailWanted;
    qint64 m_stepsPlayed = 0;
    CallLog m_log;
    Ledger m_ledger;
    JobBoard m_jobs;
    bool m_hasAnnounced = false;
};

} // namespace redial
