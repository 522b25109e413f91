#pragma once

#include "core/base/result.h"

#include <QUrl>

namespace redial {

/// Reads a typed http or https URL into the form that is sent: encoded, normalised and with no fragment.
Result<QUrl> parseUrl(const QString &text);

/// Where a Location header points.
Result<QUrl> resolveLocation(const QUrl &base, const QByteArray &location);

bool isSecure(const QUrl &url);
quint16 portOf(const QUrl &url);
bool sameOrigin(const QUrl &a, const QUrl &b);

/// The Host header's value.
QByteArray hostField(const QUrl &url);
/// The path and query, as in a request line.
QByteArray requestTarget(const QUrl &url);

} // namespace redial
