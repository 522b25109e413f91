#include "core/auth/oauth.h"

#include "core/auth/token_answer.h"
#include "core/http/auth_keys.h"
#include "core/http/url.h"

#include <QCoreApplication>

namespace redial {

QByteArray pkceChallenge(const QByteArray &verifier)
{
    return QByteArray::fromHex(hexHash(HashKind::Sha256, verifier))
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

OAuth::OAuth(const AuthSpec &spec, std::shared_ptr<TokenStore> store, QObject *parent)
    : Authenticator(spec, parent), m_store(std::move(store)), m_key(authText(spec))
{
    const auto otherEnded = [this](const QString &key, const QString &refusal) {
        if (m_step != Step::AwaitingOther || key != m_key)
            return;
        if (refusal.isEmpty())
            takeTurn();
        else
            fail({FailureKind::Auth, refusal});
    };
    connect(m_store.get(), &TokenStore::fetchEnded, this, otherEnded, Qt::QueuedConnection);
    connect(&m_listener, &SignInListener::granted, this, &OAuth::redeem);
    connect(&m_listener, &SignInListener::refused, this,
            [this](const QByteArray &error, const QByteArray &description) {
                fail({FailureKind::Auth,
                      u"the sign-in did not succeed (%1)"_s.arg(describeOAuthError(
                          QString::fromUtf8(error), QString::fromUtf8(description), credentials()))});
            });
    connect(&m_listener, &SignInListener::strayed, this, [this] {
        emit waiting("still waiting for you to sign in: an answer came with the wrong state",
                     Timing::Untimed);
    });
    connect(&m_patience, &Alarm::rang, this, [this] {
        fail({FailureKind::Auth, u"nobody signed in within %1"_s.arg(describeDuration(LongestSignIn))});
    });
}

OAuth::~OAuth()
{
    OAuth::stop();
}

void OAuth::authorize(const Request &request)
{
    m_request = request;
    takeTurn();
}

void OAuth::stop()
{
    endTurn({.refresh = m_token.refresh});
}

Authenticator::Reaction OAuth::react(const QList<Hop> &hops)
{
    m_rejected = m_token.access;
    // The user has only just signed in, and would not thank us for a second page.
    const bool wouldSignInAgain =
        needsBrowser() && m_token.refresh.isEmpty() && std::ranges::any_of(hops, &Hop::asksForToken);
    if (wouldSignInAgain || std::ranges::contains(hops, HopCause::NewToken, &Hop::cause))
        return {.note = "the server rejected a token that was new"};
    return {HopCause::NewToken};
}

bool OAuth::needsBrowser() const
{
    return authChoice(spec(), u"grant") == AuthorizationCodeGrant;
}

void OAuth::takeTurn()
{
    // A server can issue the same token again, so a rejection counts against it only once.
    const QString rejected = std::exchange(m_rejected, {});
    const TokenStore::Turn turn = m_store->takeTurn(m_key, rejected);
    if (turn.step == TokenStore::Turn::Step::Wait) {
        m_step = Step::AwaitingOther;
        emit waiting("waiting for a token that another request is getting",
                     needsBrowser() ? Timing::Untimed : Timing::Timed);
        return;
    }
    if (turn.step == TokenStore::Turn::Step::Use) {
        use(turn.token);
        return;
    }
    m_token = turn.token;
    m_cause = m_token.access.isEmpty() ? HopCause::TokenMissing : HopCause::TokenExpired;
    if (!rejected.isEmpty())
        m_cause = HopCause::TokenRejected;
    noteCredential(m_token.refresh);
    if (m_token.refresh.isEmpty())
        grantAfresh();
    else
        askForToken(Step::Refreshing,
                    {{"grant_type", "refresh_token"}, {"refresh_token", m_token.refresh.toUtf8()}});
}

void OAuth::grantAfresh()
{
    m_token = {};
    if (needsBrowser()) {
        signIn();
        return;
    }
    askForToken(Step::Granting, {{"grant_type", "client_credentials"},
                                 {"scope", setting("scope")},
                                 {"audience", setting("audience")}});
}

void OAuth::signIn()
{
    m_step = Step::SigningIn;
    const TokenStore::BrowserOpener openBrowser = m_store->browserOpener();
    if (!openBrowser) {
        fail({FailureKind::Auth,
              "the authorization-code grant needs a browser to sign in, and none can be opened "
              "here; use the client-credentials grant or a bearer token"});
        return;
    }
    const QByteArray state = randomWord();
    const QByteArray wanted = setting("redirect-url");
    const Result<QByteArray> redirectUrl =
        m_listener.listen(wanted.isEmpty() ? "http://127.0.0.1/callback"_ba : wanted, state);
    if (!redirectUrl) {
        fail({FailureKind::Auth, redirectUrl.error().message});
        return;
    }
    m_redirectUrl = *redirectUrl;
    m_verifier = randomWord();
    const QUrl page = withQueryFields(*parseUrl(spec().values.value("auth-url")),
                                      {{"response_type", "code"},
                                       {"client_id", setting("client-id")},
                                       {"redirect_uri", m_redirectUrl},
                                       {"scope", setting("scope")},
                                       {"audience", setting("audience")},
                                       {"state", state},
                                       {"code_challenge", pkceChallenge(m_verifier)},
                                       {"code_challenge_method", "S256"}});
    m_patience.ringAfter(LongestSignIn);
    emit waiting("waiting for you to sign in with the browser", Timing::Untimed);
    QMetaObject::invokeMethod(
        QCoreApplication::instance(), [openBrowser, page] { openBrowser(page); }, Qt::QueuedConnection);
}

void OAuth::redeem(const QByteArray &code)
{
    m_listener.close();
    m_patience.stop();
    noteCredential(QString::fromUtf8(code));
    noteCredential(QString::fromUtf8(m_verifier));
    askForToken(Step::RedeemingCode, {{"grant_type", "authorization_code"},
                                      {"code", code},
                                      {"redirect_uri", m_redirectUrl},
                                      {"code_verifier", m_verifier}});
}

void OAuth::askForToken(Step step, FormFields form)
{
    // A copy, for its TLS and proxy options.
    Request request = m_request;
    request.method = "POST";
    request.url = *parseUrl(spec().values.value("token-url"));
    request.followRedirects = false;
    request.detour.reset();
    request.headers = {{"Content-Type", "application/x-www-form-urlencoded"}, {"Accept", "application/json"}};

    const QByteArray id = setting("client-id");
    const QByteArray secret = setting("client-secret");
    if (secret.isEmpty() || authChoice(spec(), u"client-auth") == u"body") {
        form += {{"client_id", id}, {"client_secret", secret}};
    } else {
        const QByteArray pair =
            QByteArray(id.toPercentEncoding() + ':' + secret.toPercentEncoding()).toBase64();
        noteCredential(QString::fromLatin1(pair));
        request.headers.append("Authorization", "Basic " + pair);
    }
    request.body = {{formText(form)}};
    m_step = step;
    emit tokenWanted(request, m_cause);
}

void OAuth::takeTokenAnswer(const Hop &hop)
{
    TokenAnswer answer;
    if (hop.response)
        answer = readTokenAnswer(*hop.response, credentials(), QDateTime::currentDateTimeUtc());
    for (const QString &value : std::as_const(answer.credentials))
        noteCredential(value);

    // A code works once, so another attempt would mean another sign-in.
    const bool repeatable = m_step != Step::RedeemingCode;
    const int status = hop.response ? hop.response->status : 0;
    if (hop.failure) {
        const bool keepsKind = repeatable || hop.failure->kind == FailureKind::Cancelled;
        fail({keepsKind ? hop.failure->kind : FailureKind::Auth,
              u"the token request failed: %1"_s.arg(hop.failure->message)});
    } else if (answer.problem.isEmpty()) {
        if (answer.token.refresh.isEmpty())
            answer.token.refresh = m_token.refresh;
        endTurn(answer.token);
        use(answer.token);
    } else if (status == 408 || status == 429 || status >= 500) {
        fail({FailureKind::Auth, u"the token endpoint "_s + answer.problem}, repeatable ? status : 0);
    } else if (m_step == Step::Refreshing) {
        m_cause = HopCause::TokenMissing;
        grantAfresh();
    } else {
        fail({FailureKind::Auth, u"the token endpoint "_s + answer.problem});
    }
}

void OAuth::use(const OAuthToken &token)
{
    m_step = Step::Idle;
    m_token = token;
    noteCredential(token.access);
    authorizeWith(m_request, "Authorization", "Bearer " + token.access.toUtf8());
}

void OAuth::fail(const Failure &failure, int status)
{
    const bool lasting = failure.kind == FailureKind::Auth && status == 0;
    endTurn({.refresh = m_token.refresh}, lasting ? failure.message : QString());
    emit failed(failure, status);
}

void OAuth::endTurn(const OAuthToken &token, const QString &refusal)
{
    m_listener.close();
    m_patience.stop();
    if (std::exchange(m_step, Step::Idle) >= Step::Refreshing)
        m_store->endFetch(m_key, token, refusal);
}

} // namespace redial
