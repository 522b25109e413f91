#pragma once

#include "core/httpfile/outline.h"

namespace redial {

FileRequest readFileRequest(const Outline &outline, const Outline::Block &block);

/// What to tell the user of a line that is kept but not acted on. Empty for any other line.
QString whySkipped(const Outline::Line &line);

} // namespace redial
