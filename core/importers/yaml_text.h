#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace redial {

/// The first document as JSON, with its aliases written out and its numbers as they were typed. It refuses
/// deep nesting, and aliases that multiply.
Result<QByteArray> yamlToJson(const QByteArray &yaml);

} // namespace redial
