#pragma once

#include <QIODevice>
#include <QString>

#include <functional>
#include <optional>

namespace redial {

enum class FileAccess { Usual, OwnerOnly };

/// Replaces the file only if `fill` returns true and everything reached the disk. Returns the reason if not.
[[nodiscard]] std::optional<QString> writeFile(const QString &path,
                                               const std::function<bool(QIODevice &)> &fill,
                                               FileAccess access = FileAccess::Usual);
[[nodiscard]] std::optional<QString> writeFile(const QString &path, const QByteArray &content,
                                               FileAccess access = FileAccess::Usual);

/// Why writeFile() would fail to start, found without touching the file.
[[nodiscard]] std::optional<QString> whyUnwritable(const QString &path);

} // namespace redial
