#include "core/run/runner.h"

#include "core/base/off_thread.h"
#include "core/run/attempt_sender.h"
#include "core/run/guard_set.h"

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

} // namespace

Runner::Runner(const Request &request, Policy policy, const RunOptions &options, Seed seed)
    : m_policy(std::move(policy)), m_random(seed), m_checks(options.checks),
      m_sender(new AttemptSender(withIdempotencyKey(request, m_policy), m_policy, options, this)),
      m_guards(options.guards && m_policy.guard.isActive() ? options.guards : std::make_shared<GuardSet>())
{
    connect(m_sender, &AttemptSender::progressed, this, [this](Event event) {
        m_details = m_sender->details();
        m_attempt.outcome = m_sender->outcome();
        publish(event);
    });
    connect(m_sender, &AttemptSender::finished, this, &Runner::attemptSent);
    connect(&m_deadline, &Alarm::rang, this,
            [this] { interrupt({FailureKind::Timeout, "no whole response before the deadline"}); });
    connect(&m_wait, &Alarm::rang, this, [this] { beginAttempt(false); });
}

void Runner::start(Transport &transport)
{
    m_transport = &transport;
    m_guard = &m_guards->guardFor(m_sender->url(), m_policy.guard);
    transport.warmUp(m_sender->url());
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
    const bool mayPass = m_machine.mayPass(*m_guard, m_guards->now());
    // The attempt before stays the result: the server may have applied it.
    if (!mayPass && m_phase != Phase::NotStarted) {
        finish(StopReason::CircuitOpen);
        return;
    }
    m_attempt = {.number = m_attempt.number + 1, .start = now, .end = now, .startedEarly = early};
    m_phase = Phase::Sending;
    if (mayPass)
        m_sender->send(*m_transport, m_origin);
    else
        m_sender->withhold({FailureKind::CircuitOpen, "the request was not sent"});
}

void Runner::attemptSent(const std::optional<Decision> &forced)
{
    m_details = m_sender->details();
    m_attempt.outcome = m_sender->outcome();
    m_attempt.end = elapsed();
    const QList<Hop> &hops = m_details.hops;
    m_attempt.reusedConnection = std::ranges::find_if_not(hops, &Hop::asksForToken)->reusedConnection;

    const Hop &last = hops.last();
    if (!forced && last.response && !last.failure && !m_checks.isEmpty())
        runChecks(*last.response);
    else
        concludeAttempt(forced);
}

void Runner::runChecks(const Response &response)
{
    const auto check = [checks = m_checks,
                        subject = CheckSubject{response, m_attempt.duration() - m_details.authenticating,
                                               m_attempt.number}] { return evaluateChecks(checks, subject); };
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
    if (response.body->size() <= LargestQuickBody)
        conclude(check());
    else
        runOffThread(this, check, conclude);
}

void Runner::interrupt(const Failure &failure)
{
    switch (m_phase) {
    case Phase::Sending: m_sender->interrupt(failure); break;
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
    if (forced)
        m_machine.withdraw(*m_guard, m_guards->now());
    const Decision decision = forced ? *forced
                                     : m_machine.decide(m_attempt.end, m_attempt.outcome, m_random.draw(),
                                                        *m_guard, m_guards->now());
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
