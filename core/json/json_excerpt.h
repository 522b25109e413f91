#pragma once

#include "core/json/json_value.h"

#include <QString>

namespace redial {

QString fromUtf8(std::string_view text);

/// The start of a value as compact JSON, fit for a one-line message. The rest is never read.
QString jsonExcerpt(JsonValue value);
/// The same for several values, written as an array.
QString jsonExcerpt(const std::vector<JsonValue> &values);
/// The same for UTF-8, written as a string.
QString quotedExcerpt(std::string_view text);

} // namespace redial
