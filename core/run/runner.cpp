#include "core/run/runner.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>
#include <QUuid>

namespace redial {
namespace {

Request withIdempotencyKey(Request request, const Policy &policy)
{
    if (policy.addsIdempotencyKey && !request.hasIdempotencyKey()) {
        request.headers.remove("Idempotency-Key");
        request.headers.append("Idempotency-Key", QUuid::createUuid().toByteArray(QUuid::WithoutBraces));
    }
    return request;
}

ServerHint hintOf(const Response &response)
{
    return readServerHint(response.status, response.headers, QDateTime::currentDateTimeUtc());
}

} // namespace

Runner::Runner(const Request &request, Policy policy, QList<Check> checks, Seed seed)
    : m_policy(std::move(policy)), m_random(seed), m_checks(std::move(checks)),
      m_redirector(withIdempotencyKey(request, m_policy))
{
    connect(&m_timeout, &Alarm::rang, this, [this] {
        interrupt({FailureKind::Timeout, u"no whole response within %1"_s.arg(
                                             describeDuration(m_policy.timeout.value_or(Forever)))});
    });
    connect(&m_deadline, &Alarm::rang, this, [this] {
        interrupt({FailureKind::Timeout, "no whole response before the deadline"});
    });
    connect(&m_wait, &Alarm::rang, this, [this] {
        if (m_phase == Phase::HoldingRedirect)
            sendHop();
        else
            beginAttempt(false);
    });
}

void Runner::start(Transport &transport)
{
    m_transport = &transport;
    transport.warmUp(m_redirector.current().url);
    m_origin = Clock::now();
    emit started(m_origin);
    armDeadline();
    beginAttempt(false);
}

void Runner::cancel()
{
    if (m_phase == Phase::Waiting || m_phase == Phase::AwaitingListener)
        finish(StopReason::Cancelled);
    else
        interrupt({FailureKind::Cancelled, "cancelled"});
}

void Runner::retryNow()
{
    if (m_phase != Phase::Waiting)
        return;
    m_wait.stop();
    beginAttempt(true);
}

void Runner::retryAnyway()
{
    if (m_phase != Phase::Finished
        || m_attempt.decision.value_or(Decision()).stop != StopReason::UnsafeToRepeat)
        return;
    armDeadline();
    beginAttempt(true);
}

void Runner::armDeadline()
{
    if (m_policy.deadline)
        m_deadline.ringAt(m_origin + *m_policy.deadline);
}

void Runner::noteHeard(qint64 attempt)
{
    m_heard = attempt;
    if (m_phase == Phase::AwaitingListener)
        beginAttempt(false);
}

void Runner::beginAttempt(bool early)
{
    if (m_attempt.number - m_heard >= MostUnheard) {
        m_phase = Phase::AwaitingListener;
        return;
    }
    const Duration now = m_phase == Phase::NotStarted ? Duration::zero() : elapsed();
    // A wait that was to end just inside the limit can end just past it.
    if (m_phase != Phase::NotStarted && !m_machine.mayStartAt(now)) {
        finish(StopReason::TimeExhausted);
        return;
    }
    m_attempt = {.number = m_attempt.number + 1, .start = now, .end = now, .startedEarly = early};
    m_details = {};
    m_timeLeft = m_policy.timeout;
    sendHop();
}

void Runner::sendHop()
{
    const Request &request = m_redirector.current();
    m_phase = Phase::Sending;
    m_exchange.reset(m_transport->createExchange(request, this));
    m_details.hops.append(m_exchange->hop());
    m_attempt.outcome = {.repeatability = repeatabilityOf(request, m_policy)};
    publish(m_details.hops.size() == 1 ? Event::AttemptStarted : Event::Redirected);

    connect(m_exchange.get(), &Exchange::dispatched, this, [this] {
        if (m_timeLeft)
            m_timeout.ringAfter(*m_timeLeft);
    });
    connect(m_exchange.get(), &Exchange::responseStarted, this, [this](const Hop &hop) {
        m_details.hops.last() = hop;
        m_attempt.outcome.status = hop.response ? hop.response->status : 0;
        publish(Event::ResponseStarted);
    });
    connect(m_exchange.get(), &Exchange::finished, this, &Runner::hopFinished);
    m_exchange->start();
}

void Runner::hopFinished(const Hop &hop)
{
    m_exchange.reset();
    if (m_timeout.isSet())
        m_timeLeft = m_timeout.remaining();
    m_timeout.stop();

    m_details.hops.last() = hop;
    m_attempt.end = elapsed();
    m_attempt.reusedConnection = m_details.hops.first().reusedConnection;
    m_attempt.outcome.sent = hop.sent;
    if (hop.response) {
        m_attempt.outcome.status = hop.response->status;
        m_attempt.outcome.hint = hintOf(*hop.response);
    }

    // A redirect's own body does not matter, and to retry for it would repeat a write that was answered.
    const bool answered = hop.response && (!hop.failure || hop.failure->kind == FailureKind::Truncated);
    if (answered && m_redirector.isRedirect(*hop.response))
        followRedirect(*hop.response);
    else if (hop.response && !hop.failure && !m_checks.isEmpty())
        runChecks(*hop.response);
    else
        concludeAttempt();
}

void Runner::followRedirect(const Response &response)
{
    if (const std::optional<Failure> failure = m_redirector.follow(response)) {
        m_details.hops.last().failure = failure;
        concludeAttempt();
        return;
    }
    const Decision hold = m_machine.decideRedirect(elapsed(), m_attempt.outcome.hint);
    if (hold.stop) {
        concludeAttempt(hold);
        return;
    }
    m_phase = Phase::HoldingRedirect;
    m_details.heldBack += hold.wait;
    m_wait.ringAfter(hold.wait);
}

void Runner::runChecks(const Response &response)
{
    const auto check = [checks = m_checks,
                        subject = CheckSubject{response, m_attempt.duration(), m_attempt.number}] {
        return evaluateChecks(checks, subject);
    };
    const auto conclude = [this](const CheckReport &report) {
        if (m_phase != Phase::Checking)
            return;
        m_details.checks = report.results;
        m_attempt.outcome.checks = report.digest;
        concludeAttempt();
    };
    m_phase = Phase::Checking;

    // Reading a large body here would make the timers of other runs late.
    constexpr qint64 LargestQuickBody = 64 << 10;
    if (response.body->size() <= LargestQuickBody) {
        conclude(check());
        return;
    }
    auto promise = std::make_shared<QPromise<CheckReport>>();
    auto *watcher = new QFutureWatcher<CheckReport>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [watcher, conclude] {
        watcher->deleteLater();
        conclude(watcher->result());
    });
    promise->start();
    watcher->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, check] {
        promise->addResult(check());
        promise->finish();
    });
}

void Runner::interrupt(const Failure &failure)
{
    switch (m_phase) {
    case Phase::Sending: m_exchange->abort(failure); break;
    case Phase::HoldingRedirect:
    case Phase::Checking:
        m_details.hops.last().failure = failure;
        m_attempt.end = elapsed();
        concludeAttempt();
        break;
    case Phase::NotStarted:
    case Phase::Waiting:
    case Phase::AwaitingListener:
    case Phase::Finished: break;
    }
}

void Runner::concludeAttempt(const std::optional<Decision> &forced)
{
    const std::optional<Failure> &failure = m_details.hops.last().failure;
    m_attempt.outcome.failure = failure ? failure->kind : FailureKind::None;
    const Decision decision =
        forced ? *forced : m_machine.decide(m_attempt.end, m_attempt.outcome, m_random.draw());
    m_attempt.decision = decision;
    publish(Event::AttemptFinished);

    if (decision.stop) {
        finish(*decision.stop);
        return;
    }
    m_phase = Phase::Waiting;
    m_wait.ringAt(m_origin + m_attempt.end + decision.wait);
}

void Runner::publish(Event event)
{
    m_attempt.details = std::make_shared<const AttemptDetails>(m_details);
    emit progressed(event, m_attempt);
}

void Runner::finish(StopReason stop)
{
    m_phase = Phase::Finished;
    m_wait.stop();
    m_deadline.stop();
    emit finished(stop, elapsed());
}

} // namespace redial
