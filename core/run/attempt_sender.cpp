#include "core/run/attempt_sender.h"

#include "core/auth/schemes.h"

namespace redial {
namespace {

/// The transport knows all about a hop but why and when it was made.
void updateHop(Hop &recorded, const Hop &latest)
{
    const Hop before = std::exchange(recorded, latest);
    recorded.cause = before.cause;
    recorded.start = before.start;
}

} // namespace

AttemptSender::AttemptSender(const Request &request, const Policy &policy, const RunOptions &options,
                             QObject *parent)
    : QObject(parent), m_policy(policy), m_redirector(request), m_cookies(options.cookies),
      m_auth(createAuthenticator(options.auth, options.tokens, this))
{
    connect(&m_timeout, &Alarm::rang, this, [this] {
        interrupt({FailureKind::Timeout, u"no whole response within %1"_s.arg(
                                             describeDuration(m_policy.timeout.value_or(Forever)))});
    });
    connect(&m_hold, &Alarm::rang, this, [this] { beginHop(HopCause::Redirect); });
    if (m_auth)
        watchAuthenticator();
}

void AttemptSender::watchAuthenticator()
{
    connect(m_auth, &Authenticator::authorized, this, &AttemptSender::sendAuthorized);
    connect(m_auth, &Authenticator::failed, this, &AttemptSender::failWithoutCredentials);
    connect(m_auth, &Authenticator::tokenWanted, this, &AttemptSender::sendTokenRequest);
    connect(m_auth, &Authenticator::waiting, this, [this](const QString &note, Authenticator::Timing timing) {
        if (timing == Authenticator::Timing::Timed)
            runTimeout();
        m_details.authNote = note;
        announce(Runner::Event::Authenticating);
    });
}

void AttemptSender::send(Transport &transport, Clock::time_point runOrigin)
{
    m_transport = &transport;
    m_runOrigin = runOrigin;
    m_details = {};
    m_announced = false;
    m_timeLeft = m_policy.timeout;
    if (m_auth)
        m_auth->forgetPassingCredentials();
    beginHop(HopCause::Attempt);
}

void AttemptSender::withhold(const Failure &failure)
{
    m_details = {.hops = {{.request = m_redirector.current()}}};
    m_outcome = Outcome::awaitedFor(m_redirector.current(), m_policy);
    m_outcome.sent = false;
    m_announced = false;
    announce(Runner::Event::AttemptStarted);
    interrupt(failure);
}

void AttemptSender::interrupt(const Failure &failure)
{
    if (m_exchange) {
        m_exchange->abort(failure);
        return;
    }
    if (m_authenticatingSince) {
        m_auth->stop();
        failWithoutCredentials({failure.kind, u"%1, while %2"_s.arg(failure.message, m_details.authNote)}, 0);
        return;
    }
    m_hold.stop();
    m_details.hops.last().failure = failure;
    emit finished();
}

void AttemptSender::beginHop(HopCause cause)
{
    const Request &request = m_redirector.current();
    m_details.hops.append({.request = request, .cause = cause});
    m_outcome = Outcome::awaitedFor(request, m_policy);
    if (!m_auth || m_redirector.hasLeftOrigin()) {
        sendAuthorized(request);
        return;
    }
    m_authenticatingSince = Clock::now();
    m_auth->authorize(request);
}

void AttemptSender::sendAuthorized(Request request)
{
    endAuthenticating();
    m_cookies.addTo(request);
    createExchange(request);
    m_details.hops.last().start = since(m_runOrigin);
    updateHop(m_details.hops.last(), m_exchange->hop());
    const bool redirected = m_details.hops.last().cause == HopCause::Redirect;
    announce(redirected ? Runner::Event::Redirected : Runner::Event::Authenticating);

    connect(m_exchange.get(), &Exchange::responseStarted, this, [this](const Hop &hop) {
        updateHop(m_details.hops.last(), hop);
        m_outcome.status = hop.response ? hop.response->status : 0;
        announce(Runner::Event::ResponseStarted);
    });
    connect(m_exchange.get(), &Exchange::finished, this, &AttemptSender::hopFinished);
    m_exchange->start();
}

void AttemptSender::sendTokenRequest(const Request &request, HopCause cause)
{
    createExchange(request);
    const qsizetype place = m_details.hops.size() - 1;
    updateHop(*m_details.hops.insert(place, {.start = since(m_runOrigin), .cause = cause}),
              m_exchange->hop());
    m_details.authNote = "asking for a token";
    announce(Runner::Event::Authenticating);

    // Its response is told of only once it is whole, and so known to be secret.
    connect(m_exchange.get(), &Exchange::finished, this, [this, place](const Hop &hop) {
        m_exchange.reset();
        pauseTimeout();
        updateHop(m_details.hops[place], hop);
        m_auth->takeTokenAnswer(hop);
    });
    m_exchange->start();
}

void AttemptSender::createExchange(const Request &request)
{
    pauseTimeout();
    m_exchange.reset(m_transport->createExchange(request, this));
    connect(m_exchange.get(), &Exchange::dispatched, this, &AttemptSender::runTimeout);
}

void AttemptSender::hopFinished(const Hop &hop)
{
    m_exchange.reset();
    pauseTimeout();
    updateHop(m_details.hops.last(), hop);
    m_outcome.sent = hop.sent;
    if (hop.response) {
        m_outcome.readAnswer(hop.response->status, hop.response->headers, QDateTime::currentDateTimeUtc(),
                             m_policy);
        m_cookies.receive(url(), hop.response->headers);
    }

    // A redirect's own body does not matter, and to retry for it would repeat a write that was answered.
    const bool answered = hop.response && (!hop.failure || hop.failure->kind == FailureKind::Truncated);
    if (answered && m_redirector.isRedirect(*hop.response))
        followRedirect(*hop.response);
    else if (answered && m_auth && hop.response->status == 401)
        answerChallenge();
    else
        emit finished();
}

void AttemptSender::answerChallenge()
{
    const Authenticator::Reaction reaction =
        m_redirector.hasLeftOrigin()
            ? Authenticator::Reaction{.note = "no credentials were sent, since a redirect left their origin"}
            : m_auth->react(m_details.hops);
    m_details.authNote = reaction.note;
    if (reaction.resend)
        beginHop(*reaction.resend);
    else
        emit finished();
}

void AttemptSender::followRedirect(const Response &response)
{
    if (const std::optional<Failure> failure = m_redirector.follow(response)) {
        m_details.hops.last().failure = failure;
        emit finished();
        return;
    }
    if (m_auth)
        m_redirector.amendUrl(m_auth->withoutCredentials(url()));
    const Decision hold = RetryMachine(m_policy).decideRedirect(since(m_runOrigin), m_outcome.hint);
    if (hold.stop) {
        emit finished(hold);
        return;
    }
    m_details.heldBack += hold.wait;
    m_hold.ringAfter(hold.wait);
}

void AttemptSender::failWithoutCredentials(const Failure &failure, int tokenStatus)
{
    endAuthenticating();
    pauseTimeout();
    m_details.hops.last().failure = failure;
    m_outcome.sent = false;
    m_outcome.status = tokenStatus;
    if (tokenStatus != 0)
        m_outcome.readAnswer(tokenStatus, m_details.hops[m_details.hops.size() - 2].response->headers,
                             QDateTime::currentDateTimeUtc(), m_policy);
    announce(Runner::Event::Authenticating);
    emit finished();
}

void AttemptSender::endAuthenticating()
{
    if (const std::optional<Clock::time_point> start = std::exchange(m_authenticatingSince, std::nullopt))
        m_details.authenticating += since(*start);
    m_details.authNote.clear();
}

void AttemptSender::runTimeout()
{
    if (m_timeLeft && !m_timeout.isSet())
        m_timeout.ringAfter(*m_timeLeft);
}

void AttemptSender::pauseTimeout()
{
    if (m_timeout.isSet())
        m_timeLeft = m_timeout.remaining();
    m_timeout.stop();
}

void AttemptSender::announce(Runner::Event event)
{
    if (m_auth)
        m_details.credentials = m_auth->credentials();
    emit progressed(std::exchange(m_announced, true) ? event : Runner::Event::AttemptStarted);
}

} // namespace redial
