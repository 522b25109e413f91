#pragma once

#include "core/run/run_record.h"

class QIODevice;

namespace redial {

/// HAR 1.2, with an entry for each request that was sent: each attempt, redirect and token request. The
/// record must have been masked. False if writing failed.
[[nodiscard]] bool writeHarReport(QIODevice &output, const RunRecord &record);

} // namespace redial
