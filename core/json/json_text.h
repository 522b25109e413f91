#pragma once

#include "core/json/json_value.h"

#include <QString>

namespace redial {

/// The text as it is written between the quotes of a JSON string.
QString jsonEscaped(QStringView text);
QString jsonQuoted(QStringView text);

/// The value with no white space, and its numbers as they were written. Empty if it is over `longest` bytes.
std::optional<QString> compactJson(JsonValue value, qsizetype longest);

} // namespace redial
