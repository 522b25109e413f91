#pragma once

#include "core/base/result.h"

#include <QUrl>

namespace redial {

/// Reads a typed http or https URL into the form that is sent: encoded, normalised and with no fragment.
Result<QUrl> parseUrl(const QString &text);

/// Encodes what a URL cannot hold and leaves valid escapes alone. Given one stray `%`, QUrl would encode
/// every escape a second time.
QByteArray encodeStrays(const QByteArray &text);

/// Where a Location header points.
Result<QUrl> resolveLocation(const QUrl &base, const QByteArray &location);

bool isSecure(const QUrl &url);
quint16 portOf(const QUrl &url);
bool sameOrigin(const QUrl &a, const QUrl &b);

/// "example.com:443" or "[::1]:80"
QString describeEndpoint(const QString &host, quint16 port);
/// The bytes that part of a typed URL stands for. A stray `%` stands for itself.
QByteArray percentDecoded(const QString &text);

/// The URL as it goes out: Qt sends the slashes that begin a path as one.
QUrl wireUrl(QUrl url);
/// The Host header's value.
QByteArray hostField(const QUrl &url);
/// The path and query, as in a request line.
QByteArray requestTarget(const QUrl &url);

} // namespace redial
