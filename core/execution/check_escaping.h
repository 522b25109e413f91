#pragma once

#include "core/execution/template_text.h"

namespace redial {

/// The text of a check or a capture, in which a value is only ever something to look up or compare with.
Result<QString> landInCheck(const Pieces &pieces);

} // namespace redial
