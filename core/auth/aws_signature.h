#pragma once

#include "core/http/request.h"

namespace redial {

struct AwsKeys {
    QByteArray access;
    QByteArray secret;
    QByteArray sessionToken;
};

struct AwsScope {
    QByteArray region;
    QByteArray service;
};

inline constexpr QByteArrayView AwsBodyHashHeader = "X-Amz-Content-Sha256";

/// What a name such as `sqs.eu-west-1.amazonaws.com` tells. Empty for other hosts.
AwsScope awsScopeOf(const QString &host);

/// With the headers of Signature Version 4. `bodyHash` is SHA-256 in hex, or a word such as UNSIGNED-PAYLOAD.
Request signedForAws(Request request, const AwsKeys &keys, const AwsScope &scope, const QByteArray &bodyHash,
                     const QDateTime &time);

} // namespace redial
