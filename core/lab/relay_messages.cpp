#include "core/lab/relay_messages.h"

#include "core/http/url.h"

#include <QSet>

namespace redial {
namespace {

/// Takes out what concerns one connection only (RFC 9110, section 7.6.1).
Headers endToEnd(Headers headers)
{
    QSet<QByteArray> names{"connection", "keep-alive", "proxy-connection",  "proxy-authorization",
                           "te",         "trailer",    "transfer-encoding", "upgrade"};
    for (const QByteArray &name : headers.value("Connection").value_or("").toLower().split(','))
        names.insert(name.trimmed());
    headers.removeIf([&names](const Header &header) { return names.contains(header.name.toLower()); });
    return headers;
}

/// With no slash at its end.
QByteArray basePathOf(const Upstream &upstream)
{
    const QByteArray path = requestTarget(upstream.url);
    return path.endsWith('/') ? path.chopped(1) : path;
}

QByteArray locationOnLab(const QByteArray &location, const Upstream &upstream)
{
    const QUrl written = QUrl::fromEncoded(location);
    const QUrl url = upstream.url.resolved(written);
    const QByteArray base = basePathOf(upstream);
    const QByteArray target = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority);
    const bool isRelative = written.isRelative() && !location.startsWith('/');
    if (isRelative || !sameOrigin(url, upstream.url) || !target.startsWith(base + '/')
        || target.startsWith(base + "//"))
        return location;
    return target.sliced(base.size());
}

} // namespace

QByteArray upstreamHead(const ReceivedRequest &request, const Upstream &upstream, const Route &route)
{
    Headers headers = endToEnd(request.headers);
    const QByteArray host = hostField(upstream.url);
    const QByteArray hostSent = upstream.pass.isEmpty() ? host : headers.value("Host").value_or(host);
    for (const QByteArrayView name :
         {"Host", "Expect", "Content-Length", "Lab-Caller", Detour::PassHeader.data()})
        headers.remove(name);
    if (request.bodySize > 0 || request.headers.contains("Content-Length")
        || request.headers.contains("Transfer-Encoding"))
        headers.append("Content-Length", QByteArray::number(request.bodySize));

    QByteArray target = request.target == "*" ? request.target : basePathOf(upstream) + request.target;
    if (route.isForwarded()) {
        target = "http://" + host + (target == "*" ? QByteArray() : target);
        if (route.proxy->hasCredentials())
            headers.append("Proxy-Authorization", route.proxy->basicCredentials());
    }
    QByteArray head = request.method + ' ' + target + " HTTP/1.1\r\nHost: " + hostSent + "\r\n";
    for (const Header &header : headers)
        head += header.name + ": " + header.value + "\r\n";
    return head + "\r\n";
}

Headers headersForClient(const Headers &headers, const Upstream &upstream)
{
    Headers passed;
    for (const Header &header : endToEnd(headers)) {
        const bool moves = header.is("Location") && upstream.pass.isEmpty();
        passed.append(header.name, moves ? locationOnLab(header.value, upstream) : header.value);
    }
    return passed;
}

} // namespace redial
