#include "core/http/request_spec.h"

#include "core/base/text.h"
#include "core/http/body_encoding.h"
#include "core/http/proxy_rules.h"
#include "core/http/tls_files.h"
#include "core/http/url.h"

namespace redial {
namespace {

constexpr qsizetype MostHeaders = 1000;

/// A value is never quoted in a message, since it may be a secret.
std::optional<QString> headerFault(const QString &name, const QString &value)
{
    if (name.isEmpty())
        return "has a value but no name; name it or turn it off";
    if (const qsizetype at = firstNonToken(name); at >= 0) {
        return u"has \"%1\" in its name, after \"%2\"; use letters, digits and hyphens"_s.arg(
            excerpt(name.mid(at, 1)), excerpt(name.first(at)));
    }
    if (const qsizetype at = firstControl(value); at >= 0) {
        return u"(%1) has a line break or control character at column %2 of its value; remove it"_s.arg(
            excerpt(name), QString::number(at + 1));
    }
    if (sameWord(name, u"Transfer-Encoding"))
        return "(Transfer-Encoding) cannot be set: Redial sends every body with its Content-Length; remove "
               "it";
    return std::nullopt;
}

Result<Headers> parseHeaders(const QList<Field> &fields)
{
    if (fields.size() > MostHeaders)
        return std::unexpected(
            Diagnostic{u"The request is over the limit of %1"_s.arg(counted(MostHeaders, u"header"))});
    Headers headers;
    for (qsizetype row = 0; row < fields.size(); ++row) {
        const QString name = fields[row].name.trimmed();
        const QString value = fields[row].value.trimmed();
        if (!fields[row].enabled || (name.isEmpty() && value.isEmpty()))
            continue;
        if (const std::optional<QString> fault = headerFault(name, value))
            return std::unexpected(Diagnostic{u"Header %1 %2"_s.arg(QString::number(row + 1), *fault)});
        headers.append(name.toLatin1(), value.toUtf8());
    }
    return headers;
}

/// Qt would answer a challenge with the URL's credentials by sending the request again, unseen.
void moveCredentialsToHeader(Request &request)
{
    if (!request.url.userInfo().isEmpty()) {
        const QByteArray credentials = percentDecoded(request.url.userName(QUrl::FullyEncoded)) + ':'
                                       + percentDecoded(request.url.password(QUrl::FullyEncoded));
        request.headers.appendIfAbsent("Authorization", "Basic " + credentials.toBase64());
    }
    request.url = request.url.adjusted(QUrl::RemoveUserInfo);
}

std::optional<RequestProblem> attachProxies(Request &request, const QString &setting)
{
    request.proxies = ProxyRules::from(setting);
    if (!request.proxies)
        return std::nullopt;
    if (const ProxyRules::Choice choice = request.proxies->choose(request.url); !choice)
        return RequestProblem{RequestPart::Proxy, choice.error()};
    request.connectionSecrets += request.proxies->secrets();
    return std::nullopt;
}

std::optional<RequestProblem> attachBody(Request &request, const BodySpec &spec)
{
    const Result<EncodedBody> encoded = encodeBody(spec, request.headers.value("Content-Type"));
    if (!encoded)
        return RequestProblem{RequestPart::Body, encoded.error()};
    request.body = encoded->body;
    if (!encoded->contentType.isEmpty()) {
        request.headers.remove("Content-Type");
        request.headers.append("Content-Type", encoded->contentType);
    }

    const qint64 size = request.body.size();
    if (request.method == "HEAD" && size > 0)
        return RequestProblem{RequestPart::Body, {"A HEAD request cannot have a body; remove the body"}};
    const std::optional<QByteArray> length = request.headers.value("Content-Length");
    if (length && *length != QByteArray::number(size)) {
        return RequestProblem{
            RequestPart::Headers,
            {u"Content-Length does not match the body's %1; remove it, and Redial sets it"_s.arg(
                counted(size, u"byte"))}};
    }
    return std::nullopt;
}

} // namespace

Result<QByteArray> parseMethod(const QString &text)
{
    const QString method = text.trimmed();
    if (method.isEmpty() || firstNonToken(method) >= 0)
        return std::unexpected(
            Diagnostic{u"The method \"%1\" is not valid; use one word, such as GET"_s.arg(excerpt(method))});
    return method.toLatin1().toUpper();
}

Result<Request, RequestProblem> prepareRequest(const RequestSpec &spec)
{
    const Result<QByteArray> method = parseMethod(spec.method);
    if (!method)
        return std::unexpected(RequestProblem{RequestPart::Method, method.error()});
    const Result<QUrl> url = parseUrl(spec.url);
    if (!url) {
        Diagnostic diagnostic = url.error();
        diagnostic.message.prepend(u"The URL ");
        return std::unexpected(RequestProblem{RequestPart::Url, diagnostic});
    }
    const Result<Headers> headers = parseHeaders(spec.headers);
    if (!headers)
        return std::unexpected(RequestProblem{RequestPart::Headers, headers.error()});
    const Result<TlsOptions> tls = readTlsFiles(spec, *url);
    if (!tls)
        return std::unexpected(RequestProblem{RequestPart::Tls, tls.error()});

    Request request{.method = *method,
                    .url = *url,
                    .headers = *headers,
                    .tls = *tls,
                    .followRedirects = spec.followRedirects};
    moveCredentialsToHeader(request);
    if (const std::optional<RequestProblem> problem = attachProxies(request, spec.proxy))
        return std::unexpected(*problem);
    if (!spec.keyPassword.isEmpty())
        request.connectionSecrets.append(spec.keyPassword);
    if (const std::optional<RequestProblem> problem = attachBody(request, spec.body))
        return std::unexpected(*problem);
    return request;
}

} // namespace redial
