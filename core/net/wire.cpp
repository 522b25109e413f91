#include "core/net/wire.h"

#include "core/http/url.h"
#include "core/net/connection_pool.h"
#include "core/net/content_decoder.h"

#include <QNetworkReply>
#include <QSslConfiguration>

namespace redial {
namespace {

QSslConfiguration sslConfiguration(const TlsOptions &options)
{
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setPeerVerifyMode(options.verify ? QSslSocket::VerifyPeer : QSslSocket::VerifyNone);
    if (!options.authorities.isEmpty()) {
        // Parsing a bundle takes longer than a request, and every attempt would do it again.
        thread_local std::pair<QByteArray, QList<QSslCertificate>> parsed;
        if (parsed.first != options.authorities)
            parsed = {options.authorities, QSslCertificate::fromData(options.authorities)};
        configuration.setCaCertificates(parsed.second);
    }
    return configuration;
}

} // namespace

QUrl wireUrl(QUrl url)
{
    QString path = url.path(QUrl::FullyEncoded);
    while (path.startsWith(u"//"))
        path.remove(0, 1);
    url.setPath(path, QUrl::TolerantMode);
    return url;
}

Headers wireHeaders(const Request &request)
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

QNetworkRequest toNetworkRequest(const Request &wireRequest)
{
    QNetworkRequest request(wireRequest.url);
    // To Qt, a null value means to remove the header.
    for (const Header &header : wireRequest.headers)
        request.setRawHeader(header.name, header.value.isNull() ? ""_ba : header.value);

    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, allowsHttp2(wireRequest));
    if (isSecure(wireRequest.url))
        request.setSslConfiguration(sslConfiguration(wireRequest.tls));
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
