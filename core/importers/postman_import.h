#pragma once

#include "core/importers/collection.h"
#include "core/json/loose_json.h"

namespace redial {

/// Of the formats 2.0 and 2.1.
Result<Collection> importPostman(const LooseJson &root);
/// An environment, or the globals.
Collection importPostmanEnvironment(const LooseJson &root);

} // namespace redial
