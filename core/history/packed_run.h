#pragma once

#include "core/history/packed_record.h"

namespace redial {

/// A run as it was made, secrets and all.
struct FinishedRun {
    HistoryEntry entry;
    std::shared_ptr<const RunRecord> record;
    Secrets secrets;
};

/// A run as it is stored: masked, and with its bodies cut to size.
struct PackedRun {
    HistoryEntry entry;
    PackedRecord record;
};

PackedRun packRun(const FinishedRun &run, const HistoryLimits &limits);

} // namespace redial
