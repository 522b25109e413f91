#pragma once

#include "core/base/result.h"

namespace redial {

/// The JSON that carries a query. A JSON object after the query holds its variables.
Result<QString> graphQlBody(const QString &text);

} // namespace redial
