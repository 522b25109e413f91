#include "core/run/redirector.h"

#include "core/http/url.h"

#include <QNetworkCookie>

namespace redial {
namespace {

bool describesBody(const Header &header)
{
    return header.name.toLower().startsWith("content-");
}

/// An API key can go by any name, so another origin gets only the headers that are known to be harmless.
bool mayLeaveOrigin(const Header &header)
{
    const QByteArray name = header.name.toLower();
    return describesBody(header) || name.startsWith("accept") || name.startsWith("if-") || name == "range"
           || name == "user-agent" || name == "cache-control" || name == "idempotency-key";
}

bool becomesGet(QByteArrayView method, int status)
{
    return status == 303 ? method != "HEAD" : status < 303 && method == "POST";
}

/// A cookie that the server has set takes the place of a typed one of the same name.
QByteArray mergeCookies(const QByteArray &typed, const QList<QNetworkCookie> &received)
{
    QByteArrayList pairs;
    for (const QByteArray &pair : typed.split(';')) {
        const QByteArray name = pair.left(pair.indexOf('=')).trimmed();
        if (!name.isEmpty() && std::ranges::find(received, name, &QNetworkCookie::name) == received.end())
            pairs.append(pair.trimmed());
    }
    for (const QNetworkCookie &cookie : received)
        pairs.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    return pairs.join("; ");
}

} // namespace

bool Redirector::isRedirect(const Response &response) const
{
    const int status = response.status;
    const bool redirects = (status >= 301 && status <= 303) || status == 307 || status == 308;
    return redirects && m_current.followRedirects && response.headers.contains("Location");
}

std::optional<Failure> Redirector::follow(const Response &response)
{
    if (++m_followed > MostRedirects)
        return Failure{FailureKind::Redirect,
                       u"over %1 redirects; they may form a loop"_s.arg(MostRedirects)};
    const Result<QUrl> url = resolveLocation(m_current.url, response.headers.value("Location").value_or(""));
    if (!url)
        return Failure{FailureKind::Redirect, u"the redirect's URL "_s + url.error().message};

    if (!m_cookies)
        m_cookies = std::make_unique<QNetworkCookieJar>();
    for (const Header &header : response.headers) {
        if (header.is("Set-Cookie") && firstControl(QString::fromLatin1(header.value)) < 0)
            m_cookies->setCookiesFromUrl(QNetworkCookie::parseCookies(header.value), m_current.url);
    }

    // Once away, credentials stay behind for good: another origin must not choose where they are used.
    m_leftOrigin |= !sameOrigin(*url, m_first.url);
    if (m_leftOrigin)
        m_current.tls.client.reset();
    if (becomesGet(m_current.method, response.status)) {
        m_current.method = "GET";
        m_current.body = {};
        m_droppedBody = true;
    }
    m_current.url = *url;
    m_current.headers = headersFor(*url);
    return std::nullopt;
}

Headers Redirector::headersFor(const QUrl &url) const
{
    Headers headers = m_first.headers;
    headers.removeIf([this](const Header &header) {
        const bool belongedToWrite = describesBody(header) || header.is("Idempotency-Key");
        return (m_leftOrigin && !mayLeaveOrigin(header)) || (m_droppedBody && belongedToWrite);
    });
    if (const QList<QNetworkCookie> cookies = m_cookies->cookiesForUrl(url); !cookies.isEmpty()) {
        const QByteArray merged = mergeCookies(headers.value("Cookie").value_or(""), cookies);
        headers.remove("Cookie");
        headers.append("Cookie", merged);
    }
    return headers;
}

} // namespace redial
