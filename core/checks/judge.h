#pragma once

#include "core/checks/checked_body.h"
#include "core/checks/parsed_check.h"

namespace redial {

/// Applies one check. `body` is the subject's, shared by all of its checks.
CheckResult judge(const Check::Parsed &check, const CheckSubject &subject, CheckedBody &body);

} // namespace redial
