#pragma once

#include "core/base/secrets.h"
#include "core/run/run_record.h"

namespace redial {

/// Whether a header of this name carries a credential.
bool isCredentialHeader(QByteArrayView name);

/// The credentials in these headers: whole values, and the tokens, passwords and cookies inside them.
Secrets secretsIn(const Headers &headers);
/// The credentials that the run sent or was given, on any hop.
Secrets secretsIn(const RunRecord &record);

enum class MaskedBodies { Keep, Drop };

/// A copy that is safe to store or share: no URL, header, body, message or check result in it holds one of
/// `secrets` or of the run's own credentials.
RunRecord maskedRecord(const RunRecord &record, const Secrets &secrets,
                       MaskedBodies bodies = MaskedBodies::Keep);

} // namespace redial
