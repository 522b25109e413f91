#include "core/run/redirector.h"

#include "core/http/url.h"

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
    m_current.headers = headersToSend();
    return std::nullopt;
}

Headers Redirector::headersToSend() const
{
    Headers headers = m_first.headers;
    headers.removeIf([this](const Header &header) {
        const bool belongedToWrite = describesBody(header) || header.is("Idempotency-Key");
        return (m_leftOrigin && !mayLeaveOrigin(header)) || (m_droppedBody && belongedToWrite);
    });
    return headers;
}

} // namespace redial
