#pragma once

#include "core/lab/call.h"

namespace redial {

// All that is shown or written of a call's request comes through these, which mask its credentials.

QString shownTarget(const Call &call);
Headers shownHeaders(const Call &call);
/// "POST /orders?key=••••"
QString titleOf(const Call &call);

/// "503", "drop-reply", or "left" for one that its client did not wait for.
QString labelOf(const LabAttempt &attempt);
/// "201 Created, the stored answer"
QString describeAttempt(const LabAttempt &attempt);

} // namespace redial
