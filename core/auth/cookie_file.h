#pragma once

#include "core/base/result.h"

#include <QNetworkCookie>

#include <optional>

namespace redial {

/// A missing file has no cookies. One that is of no use is renamed, and the error says to what.
Result<QList<QNetworkCookie>> readCookieFile(const QString &path);

/// Returns the reason if it could not be written.
[[nodiscard]] std::optional<QString> writeCookieFile(const QString &path,
                                                     const QList<QNetworkCookie> &cookies);

} // namespace redial
