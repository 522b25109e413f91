#pragma once

#include "core/httpfile/outline.h"

namespace redial {

/// Gives roles to the lines between two separators, and adds their requests' blocks. Nothing that it meets
/// can reach past them. `start` holds the separators above, if there are any.
void scanSection(Outline &outline, int first, int end, const Outline::Block &start);

} // namespace redial
