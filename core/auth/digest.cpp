#include "core/auth/digest.h"

#include "core/http/url.h"

namespace redial {

void DigestAuth::authorize(const Request &request)
{
    if (!m_challenge) {
        emit authorized(request);
        return;
    }
    const auto answer = [this, request](const QByteArray &bodyHash) {
        authorizeWith(
            request, "Authorization",
            m_challenge->answer({setting("user"), spec().values.value("password").toUtf8(), request.method,
                                 requestTarget(wireUrl(request.url)), m_clientNonce, ++m_count, bodyHash}));
    };
    if (m_challenge->coversBody())
        hasher().hash(m_challenge->hash, request.body, answer);
    else
        answer({});
}

Authenticator::Reaction DigestAuth::react(const QList<Hop> &hops)
{
    const Hop &refused = hops.last();
    const Result<DigestChallenge> challenge =
        DigestChallenge::choose(refused.response->headers.value("WWW-Authenticate").value_or(""));
    const bool wasAnswer = refused.cause == HopCause::Challenge || refused.cause == HopCause::StaleNonce;
    const bool stale = m_challenge && challenge && challenge->stale;
    if (challenge && (!m_challenge || m_challenge->nonce != challenge->nonce)) {
        m_clientNonce = randomWord();
        m_count = 0;
    }
    if (challenge)
        m_challenge = *challenge;

    if (wasAnswer && !stale)
        return {.note = "the server rejected the user or password"};
    if (!challenge)
        return {.note = challenge.error().message};
    if (refused.cause == HopCause::StaleNonce)
        return {.note = "the server called its new nonce stale too"};
    return {stale ? HopCause::StaleNonce : HopCause::Challenge};
}

} // namespace redial
