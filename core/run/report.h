#pragma once

#include "core/run/run_record.h"

class QIODevice;

namespace redial {

/// The run as one JSON document, with the body streamed from where it is stored. False if writing failed.
[[nodiscard]] bool writeJsonReport(QIODevice &output, const RunRecord &record);

/// A row for each attempt. No cell holds text from the server, so none can be a formula.
[[nodiscard]] bool writeCsvReport(QIODevice &output, const RunRecord &record);

} // namespace redial
