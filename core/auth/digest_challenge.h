#pragma once

#include "core/auth/hashing.h"
#include "core/base/result.h"

namespace redial {

/// What a client adds to a challenge to answer it.
struct DigestInput {
    QByteArray user;
    QByteArray password;
    QByteArray method;
    QByteArray target;
    QByteArray clientNonce;
    /// Of the requests that have used the server's nonce, this one included.
    quint32 count = 1;
    /// In hex, if the challenge covers the body.
    QByteArray bodyHash;
};

/// A challenge of RFC 7616.
struct DigestChallenge {
    QByteArray realm;
    QByteArray nonce;
    std::optional<QByteArray> opaque;
    /// As the server spelled it, if it did.
    QByteArray algorithm;
    HashKind hash = HashKind::Md5;
    bool session = false;
    /// Empty for a server of RFC 2069.
    QByteArray qop;
    bool stale = false;
    bool hashesUser = false;
    bool takesUtf8 = false;

    /// The first in a WWW-Authenticate value that can be answered. The error is a clause in lower case.
    static Result<DigestChallenge> choose(const QByteArray &offered);

    bool coversBody() const { return qop == "auth-int"; }
    /// The Authorization header's value.
    QByteArray answer(const DigestInput &input) const;
};

} // namespace redial
