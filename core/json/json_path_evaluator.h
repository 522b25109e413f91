#pragma once

#include "core/json/json_path_syntax.h"

namespace redial::jsonpath {

/// The values that a well-typed query selects, or the limit of JsonPath that it reached.
Result<std::vector<JsonValue>> evaluate(const Query &query, JsonValue root);

} // namespace redial::jsonpath
