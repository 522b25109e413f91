#pragma once

#include "core/json/json_path_syntax.h"

namespace redial::jsonpath {

/// Reads the well-typed query that `text` starts with, and leaves in `text` what follows it.
Result<Query> takeQuery(Word &text);

} // namespace redial::jsonpath
