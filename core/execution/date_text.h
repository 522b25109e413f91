#pragma once

#include "core/base/result.h"

#include <QDateTime>

namespace redial {

/// `format` is `iso8601`, `rfc1123`, or a pattern in quotes with the letters of Day.js or of .NET.
Result<QString> dateText(const QDateTime &time, const QString &format);

/// `offset` is empty, or a whole number and a unit: `-3`, `h`.
Result<QDateTime> shiftedTime(const QDateTime &time, const QStringList &offset);

} // namespace redial
