#pragma once

#include "core/base/secrets.h"
#include "core/run/run_record.h"

#include <functional>

namespace redial {

/// A credential header's value with no more left than its scheme, or its cookies' names and attributes.
QByteArray maskedCredential(const Header &header);

/// The credentials in these headers: whole values, and the tokens, passwords and cookies inside them.
Secrets secretsIn(const Headers &headers);
/// The passwords and tokens that a request's body has written out.
Secrets secretsInBody(const QByteArray &body);
/// The credentials that the run sent or was given, on any hop.
Secrets secretsIn(const RunRecord &record);

/// Asterisks stand for the mask, since its bullets would be percent-encoded. If a secret takes in any of the
/// scheme, host or port, they all go, and what is left is a relative URL: `****/orders`.
QUrl maskedUrl(const QUrl &url, const Secrets &secrets);

enum class MaskedBodies { Keep, Drop };

/// A copy that is safe to store or share: no URL, header, body, message or check result in it holds one of
/// `secrets` or of the run's own credentials.
RunRecord maskedRecord(const RunRecord &record, const Secrets &secrets,
                       MaskedBodies bodies = MaskedBodies::Keep);

/// A body, or a piece of a request's, that is about to be copied.
struct BodyToMask {
    qint64 attempt = 0;
    bool isResponse = false;
    qint64 size = 0;
};

/// The same, with only as many bytes of each body as `bytesToKeep` says. It is asked from the latest body
/// back, and once for a request's body that several attempts share.
RunRecord maskedRecord(const RunRecord &record, const Secrets &secrets,
                       const std::function<qint64(const BodyToMask &)> &bytesToKeep);

} // namespace redial
