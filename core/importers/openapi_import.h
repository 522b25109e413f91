#pragma once

#include "core/importers/collection.h"
#include "core/json/loose_json.h"

namespace redial {

/// OpenAPI 3, or Swagger 2.
Result<Collection> importOpenApi(const LooseJson &root);

} // namespace redial
