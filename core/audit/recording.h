#pragma once

#include "core/audit/audit.h"

namespace redial {

class LooseJson;

/// Groups a HAR's entries into calls and judges them, as if a lab had seen them.
Audit auditRecording(const LooseJson &har);

} // namespace redial
