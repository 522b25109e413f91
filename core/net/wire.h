#pragma once

#include "core/http/request.h"
#include "core/net/route.h"

#include <QNetworkRequest>

class QNetworkReply;

namespace redial {

/// Every header that goes out, in order. Qt adds some if they are absent, so none is left to it.
Headers wireHeaders(const Request &request, const Route &route);
/// The same headers as HTTP/2 carries them.
Headers asHttp2(const Headers &headers);

/// HTTP/2 has no way to send a Host that differs from the URL's.
bool allowsHttp2(const Request &request);
QSslConfiguration toSslConfiguration(const TlsOptions &options);
/// A request with all of Qt's own redirecting, authenticating, caching and cookie handling turned off.
QNetworkRequest toNetworkRequest(const Request &wireRequest, const QSslConfiguration &ssl);

Headers responseHeaders(const QNetworkReply &reply);

} // namespace redial
