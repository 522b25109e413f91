#pragma once

#include "core/auth/authenticator.h"
#include "core/auth/form_text.h"
#include "core/auth/sign_in_listener.h"
#include "core/auth/token_store.h"
#include "core/base/alarm.h"

namespace redial {

/// The S256 challenge of RFC 7636.
QByteArray pkceChallenge(const QByteArray &verifier);

/// OAuth 2: takes a token from the store, or fetches one for all the runs that share it.
class OAuth : public Authenticator
{
public:
    static constexpr std::chrono::minutes LongestSignIn{5};

    OAuth(const AuthSpec &spec, std::shared_ptr<TokenStore> store, QObject *parent);
    ~OAuth() override;
    Q_DISABLE_COPY_MOVE(OAuth)

    void authorize(const Request &request) override;
    void takeTokenAnswer(const Hop &hop) override;
    void stop() override;
    Reaction react(const QList<Hop> &hops) override;

private:
    /// From Refreshing on, it is this run's turn to fetch.
    enum class Step { Idle, AwaitingOther, Refreshing, Granting, SigningIn, RedeemingCode };

    bool needsBrowser() const;
    void takeTurn();
    void grantAfresh();
    void signIn();
    void redeem(const QByteArray &code);
    void askForToken(Step step, FormFields form);
    void use(const OAuthToken &token);
    void fail(const Failure &failure, int status = 0);
    void endTurn(const OAuthToken &token, const QString &refusal = {});

    std::shared_ptr<TokenStore> m_store;
    QString m_key;
    Step m_step = Step::Idle;
    Request m_request;
    HopCause m_cause = HopCause::TokenMissing;
    /// The last that was used, or that is being replaced.
    OAuthToken m_token;
    QString m_rejected;

    SignInListener m_listener{this};
    Alarm m_patience{this};
    QByteArray m_verifier;
    QByteArray m_redirectUrl;
};

} // namespace redial
