#pragma once

#include "core/importers/collection.h"
#include "core/json/loose_json.h"

namespace redial {

/// A request for each entry, in one file.
Collection importHar(const LooseJson &root);

} // namespace redial
