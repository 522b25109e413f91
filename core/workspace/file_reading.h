#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace redial {

inline constexpr qint64 LargestSourceFile = 64 << 20;
inline constexpr qint64 LargestEnvironmentFile = 8 << 20;

/// Refuses anything but a regular file, so that a pipe cannot make it wait. The error names the file.
Result<QByteArray> readWholeFile(const QString &path, qint64 largest);

/// UTF-8, or UTF-16 with a byte order mark. The error continues a sentence that names the file.
Result<QString> decodeText(const QByteArray &bytes);

} // namespace redial
