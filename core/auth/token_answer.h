#pragma once

#include "core/auth/token_store.h"
#include "core/http/response.h"

namespace redial {

/// What a token endpoint said (RFC 6749, section 5).
struct TokenAnswer {
    /// With no access token, `problem` says why.
    OAuthToken token;
    /// Completes "the token endpoint ...".
    QString problem;
    QStringList credentials;
};

/// `known` are secrets that the endpoint might quote back, and that the problem must not.
TokenAnswer readTokenAnswer(const Response &response, const QStringList &known, const QDateTime &now);

/// "invalid_client: No such client", fit for a message.
QString describeOAuthError(const QString &error, const QString &description, const QStringList &known);

} // namespace redial
