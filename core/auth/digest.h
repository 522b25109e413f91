#pragma once

#include "core/auth/authenticator.h"
#include "core/auth/digest_challenge.h"

namespace redial {

/// Sends a run's first request bare, and answers the challenge on that and every later one.
class DigestAuth : public Authenticator
{
public:
    using Authenticator::Authenticator;

    void authorize(const Request &request) override;
    Reaction react(const QList<Hop> &hops) override;

private:
    std::optional<DigestChallenge> m_challenge;
    /// The same for as long as the server's nonce is, since a `-sess` key is made from the first.
    QByteArray m_clientNonce;
    quint32 m_count = 0;
};

} // namespace redial
