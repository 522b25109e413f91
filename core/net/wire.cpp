#include "core/net/wire.h"

#include "core/http/url.h"
#include "core/net/content_decoder.h"
#include "core/peers/client_certificate.h"

#include <QNetworkReply>
#include <QSslConfiguration>
#include <QSslKey>

namespace redial {

bool allowsHttp2(const Request &request)
{
    if (!isSecure(request.url) || request.detour)
        return false;
    const std::optional<QByteArray> host = request.headers.value("Host");
    return !host || *host == hostField(request.url);
}

QSslConfiguration toSslConfiguration(const TlsOptions &options)
{
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setPeerVerifyMode(options.verify ? QSslSocket::VerifyPeer : QSslSocket::VerifyNone);
    if (!options.authorities.isEmpty()) {
        // Parsing a bundle takes longer than a request, and every connection would do it again.
        thread_local std::pair<QByteArray, QList<QSslCertificate>> parsed;
        if (parsed.first != options.authorities)
            parsed = {options.authorities, QSslCertificate::fromData(options.authorities)};
        configuration.setCaCertificates(parsed.second);
    }
    if (const ClientCertificate *client = options.client.get()) {
        configuration.setLocalCertificateChain(QSslCertificate::fromData(client->chain));
        configuration.setPrivateKey(QSslKey(client->key, client->algorithm));
    }
    return configuration;
}

Headers wireHeaders(const Request &request, const Route &route)
{
    Headers own = request.headers.joined();
    const QByteArray host = own.value("Host").value_or("");
    own.remove("Host");
    own.remove("Content-Length");

    Headers headers{{"Host", host.isEmpty() ? hostField(request.url) : host}};
    static const Headers unavoidable{{"User-Agent", "Redial/" REDIAL_VERSION},
                                     {"Accept-Encoding", ContentDecoder::Accepted.toByteArray()},
                                     {"Accept-Language", "*"},
                                     {"Connection", "keep-alive"}};
    for (const Header &header : own) {
        if (!header.value.isEmpty() || !unavoidable.contains(header.name))
            headers.append(header.name, header.value);
    }
    headers.appendIfAbsent("Accept", "*/*");
    for (const Header &header : unavoidable)
        headers.appendIfAbsent(header.name, header.value);
    if (route.isForwarded() && route.proxy->hasCredentials())
        headers.appendIfAbsent("Proxy-Authorization", route.proxy->basicCredentials());

    // Later versions of Qt would call it a form, unseen. This is what a server assumes when there is none.
    if (request.method == "POST" && QT_VERSION >= QT_VERSION_CHECK(6, 5, 0))
        headers.appendIfAbsent("Content-Type", "application/octet-stream");

    const qint64 size = request.body.size();
    const bool expectsBody = request.method == "POST" || request.method == "PUT" || request.method == "PATCH";
    if (size > 0 || expectsBody || request.headers.contains("Content-Length"))
        headers.append("Content-Length", QByteArray::number(size));
    return headers;
}

Headers asHttp2(const Headers &headers)
{
    Headers result;
    for (const Header &header : headers) {
        const bool aboutConnection =
            header.is("Connection") || header.is("Keep-Alive") || header.is("Proxy-Connection");
        if (!aboutConnection)
            result.append(header.is("Host") ? ":authority" : header.name.toLower(), header.value);
    }
    return result;
}

QNetworkRequest toNetworkRequest(const Request &wireRequest, const QSslConfiguration &ssl)
{
    QNetworkRequest request(wireRequest.url);
    if (const Detour *detour = wireRequest.detour.get()) {
        request.setUrl(QUrl::fromEncoded(detour->lab.toEncoded() + requestTarget(wireRequest.url)));
        request.setRawHeader(Detour::PassHeader.toByteArray(), detour->pass);
    }
    // To Qt, a null value means to remove the header.
    for (const Header &header : wireRequest.headers)
        request.setRawHeader(header.name, header.value.isNull() ? ""_ba : header.value);

    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, allowsHttp2(wireRequest));
    if (isSecure(request.url()))
        request.setSslConfiguration(ssl);
    return request;
}

Headers responseHeaders(const QNetworkReply &reply)
{
    Headers headers;
    // Qt joins repeated Set-Cookie fields with a line break.
    for (const auto &[name, joined] : reply.rawHeaderPairs()) {
        for (const QByteArray &value : joined.split('\n'))
            headers.append(name, value);
    }
    return headers;
}

} // namespace redial
