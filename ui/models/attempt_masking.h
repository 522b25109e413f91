#pragma once

#include "core/base/secrets.h"
#include "core/run/attempt.h"

namespace redial::ui {

/// The credentials that this attempt sent or was given.
Secrets secretsInAttempt(const Attempt &attempt);
/// As maskedRecord() leaves it, but with its bodies untouched: a view masks as much of those as it shows.
Attempt maskedButForBodies(const Attempt &attempt, const Secrets &hidden);

} // namespace redial::ui
