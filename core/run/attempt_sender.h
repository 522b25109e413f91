#pragma once

#include "core/auth/authenticator.h"
#include "core/base/ownership.h"
#include "core/run/redirector.h"
#include "core/run/run_cookies.h"
#include "core/run/runner.h"

namespace redial {

/// Takes each attempt of a run through its hops: token requests, the request, resends after a 401, redirects.
class AttemptSender : public QObject
{
    Q_OBJECT

public:
    /// The policy must outlive it.
    AttemptSender(const Request &request, const Policy &policy, const RunOptions &options, QObject *parent);

    const QUrl &url() const { return m_redirector.current().url; }
    const AttemptDetails &details() const { return m_details; }
    const Outcome &outcome() const { return m_outcome; }

    /// progressed() follows at once, and finished() exactly once, perhaps before this returns.
    void send(Transport &transport, Clock::time_point runOrigin);
    /// In place of send(): an attempt that fails at once, with nothing sent.
    void withhold(const Failure &failure);
    /// Finishes at once, with this failure.
    void interrupt(const Failure &failure);

signals:
    void progressed(redial::Runner::Event event);
    /// With a decision if a redirect asked for a wait that the policy rules out.
    void finished(const std::optional<redial::Decision> &forced = std::nullopt);

private:
    void watchAuthenticator();
    void beginHop(HopCause cause);
    void sendAuthorized(Request request);
    void sendTokenRequest(const Request &request, HopCause cause);
    void createExchange(const Request &request);
    void hopFinished(const Hop &hop);
    void answerChallenge();
    void followRedirect(const Response &response);
    void failWithoutCredentials(const Failure &failure, int tokenStatus);
    void endAuthenticating();
    void runTimeout();
    void pauseTimeout();
    void announce(Runner::Event event);

    const Policy &m_policy;
    Redirector m_redirector;
    RunCookies m_cookies;
    /// Null if the request has no auth.
    Authenticator *m_auth;
    Transport *m_transport = nullptr;
    Clock::time_point m_runOrigin;
    LaterPtr<Exchange> m_exchange;

    AttemptDetails m_details;
    Outcome m_outcome;
    bool m_announced = false;
    std::optional<Clock::time_point> m_authenticatingSince;
    /// What is left of the attempt's timeout. It runs only while a server is being waited for.
    std::optional<Duration> m_timeLeft;
    Alarm m_timeout{this};
    Alarm m_hold{this};
};

} // namespace redial
