#include "core/execution/batch.h"

#include "core/auth/cookie_jar.h"
#include "core/execution/batch_plan.h"
#include "core/run/guard_set.h"

#include <QDeadlineTimer>

namespace redial {

class Batch::Driver
{
public:
    Driver(Batch &batch, Session &session, const QList<BatchItem> &items, int jobs)
        : m_batch(batch), m_session(session), m_memory(session.memory())
    {
        BatchPlan plan = BatchPlan::of(items, jobs > 1, session.scopes(), *m_memory);
        results.reserve(plan.items.size());
        for (const BatchItem &item : std::as_const(plan.items))
            results.append(BatchResult{item});
        m_lanes = std::move(plan.lanes);
        m_workers = std::vector<Worker>(std::max<qsizetype>(1, std::min<qsizetype>(jobs, m_lanes.size())));
        m_busy = std::ssize(m_workers);
        for (Worker &worker : m_workers)
            advanceLater(worker);
    }

    Run *runOf(qsizetype place) const
    {
        const auto worker = std::ranges::find(m_workers, place, &Worker::running);
        return place < 0 || worker == m_workers.end() ? nullptr : worker->run.get();
    }

    Secrets allSecretsOf(qsizetype place) const
    {
        Secrets secrets = m_session.secretsOf(results[place].item.source);
        secrets.add(results[place].secrets);
        return secrets;
    }

    bool isFinished() const { return m_total.has_value(); }
    Duration elapsed() const { return m_total.value_or(since(m_start)); }

    void cancel()
    {
        m_isCancelled = true;
        for (const Worker &worker : m_workers) {
            if (worker.run)
                worker.run->cancel();
        }
    }

    QList<BatchResult> results;

private:
    using State = BatchResult::State;

    /// Works through one lane after another.
    struct Worker {
        QList<qsizetype> places;
        qsizetype done = 0;
        std::shared_ptr<Memory> memory;
        /// Null: the session's.
        std::shared_ptr<CookieJar> cookies;
        std::unique_ptr<Run> run;
        qsizetype running = -1;
    };

    void advanceLater(Worker &worker)
    {
        QMetaObject::invokeMethod(&m_batch, [this, &worker] { advance(worker); }, Qt::QueuedConnection);
    }

    void advance(Worker &worker)
    {
        // Requests that are not sent never return to the event loop by themselves.
        const QDeadlineTimer turn(std::chrono::milliseconds(10));
        while (worker.done < worker.places.size() || takeLane(worker)) {
            if (begin(worker, worker.places[worker.done++]))
                return;
            if (turn.hasExpired())
                return advanceLater(worker);
        }
        if (--m_busy == 0) {
            m_total = elapsed();
            emit m_batch.finished();
        }
    }

    bool takeLane(Worker &worker)
    {
        if (m_nextLane == m_lanes.size())
            return false;
        worker.places = std::exchange(m_lanes[m_nextLane++], {});
        worker.done = 0;
        worker.memory = m_memory;
        if (m_workers.size() > 1) {
            worker.memory = std::make_shared<Memory>(*m_memory);
            worker.cookies = std::make_shared<CookieJar>();
            worker.cookies->replaceAll(m_session.cookies()->all());
        }
        return true;
    }

    /// False if it was not sent.
    bool begin(Worker &worker, qsizetype place)
    {
        const BatchItem item = results[place].item;
        results[place].start = elapsed();
        results[place].warnings = item.request().warnings;
        // The rest of a run must not go to another environment than the one that it was started in.
        m_isCancelled |= m_session.memory() != m_memory;
        if (m_isCancelled)
            return passOver(place, State::Cancelled);
        if (item.request().isDisabled) {
            results[place].remark = "It is marked @disabled";
            return passOver(place, State::Skipped);
        }
        Result<PreparedRequest, SendProblem> prepared =
            m_session.prepareIn(worker.memory, item.source, item.index, {});
        if (!prepared) {
            worker.memory->remember(*item.source, item.index, nullptr);
            results[place].problem = prepared.error();
            return passOver(place, State::NotSent);
        }
        if (worker.cookies && prepared->options.cookies)
            prepared->options.cookies = worker.cookies;
        prepared->options.guards = m_guards;
        results[place].state = State::Running;
        results[place].secrets = prepared->secrets;
        results[place].warnings = prepared->warnings;
        worker.running = place;
        worker.run = m_session.send(*prepared);
        connect(
            worker.run.get(), &Run::finished, &m_batch,
            [this, &worker](const RunRecord &record) { end(worker, record); }, Qt::SingleShotConnection);
        emit m_batch.requestStarted(place, *worker.run);
        return true;
    }

    bool passOver(qsizetype place, State state)
    {
        results[place].state = state;
        // Reports still name it, and its name may be its URL.
        results[place].secrets = m_session.secretsOf(results[place].item.source);
        emit m_batch.requestFinished(place);
        return false;
    }

    void end(Worker &worker, const RunRecord &record)
    {
        const qsizetype place = std::exchange(worker.running, -1);
        BatchResult &result = results[place];
        result.record = std::make_shared<RunRecord>(record);
        result.secrets.add(worker.memory->secrets());
        if (record.stop() == StopReason::Cancelled)
            result.state = State::Cancelled;
        else
            result.state = record.succeeded() ? State::Succeeded : State::Failed;
        if (result.state == State::Failed)
            result.secrets = allSecretsOf(place);
        // It is still telling others that it has finished.
        worker.run.release()->deleteLater();
        emit m_batch.requestFinished(place);
        advance(worker);
    }

    Batch &m_batch;
    Session &m_session;
    std::shared_ptr<GuardSet> m_guards = std::make_shared<GuardSet>();
    std::shared_ptr<Memory> m_memory;
    QList<QList<qsizetype>> m_lanes;
    qsizetype m_nextLane = 0;
    std::vector<Worker> m_workers;
    qsizetype m_busy = 0;
    bool m_isCancelled = false;
    Clock::time_point m_start = Clock::now();
    std::optional<Duration> m_total;
};

Batch::Batch(Session &session, const QList<BatchItem> &items, int jobs, QObject *parent)
    : QObject(parent), m_driver(std::make_unique<Driver>(*this, session, items, jobs))
{
}

Batch::~Batch() = default;

const QList<BatchResult> &Batch::results() const
{
    return m_driver->results;
}

Run *Batch::runOf(qsizetype place) const
{
    return m_driver->runOf(place);
}

Secrets Batch::allSecretsOf(qsizetype place) const
{
    return m_driver->allSecretsOf(place);
}

void Batch::release(qsizetype place)
{
    m_driver->results[place].record.reset();
    m_driver->results[place].secrets = {};
}

bool Batch::isFinished() const
{
    return m_driver->isFinished();
}

Duration Batch::elapsed() const
{
    return m_driver->elapsed();
}

void Batch::cancel()
{
    m_driver->cancel();
}

} // namespace redial
