#include "core/run/run_cookies.h"

#include "core/auth/cookie_jar.h"

namespace redial {

void RunCookies::receive(const QUrl &url, const Headers &headers)
{
    if (!headers.contains("Set-Cookie"))
        return;
    if (!m_jar)
        m_jar = std::make_shared<CookieJar>();
    for (const QByteArray &name : m_jar->receive(url, headers)) {
        if (m_setInRun.size() < CookieJar::MostCookies)
            m_setInRun.insert(name);
    }
}

void RunCookies::addTo(Request &request) const
{
    QList<QNetworkCookie> stored = m_jar ? m_jar->cookiesFor(request.url) : QList<QNetworkCookie>();
    if (stored.isEmpty())
        return;
    QByteArrayList pairs;
    for (const QByteArray &pair : request.headers.value("Cookie").value_or("").split(';')) {
        const QByteArray name = pair.left(pair.indexOf('=')).trimmed();
        const auto hasName = [&name](const QNetworkCookie &cookie) { return cookie.name() == name; };
        if (name.isEmpty() || (m_setInRun.contains(name) && std::ranges::any_of(stored, hasName)))
            continue;
        stored.removeIf(hasName);
        pairs.append(pair.trimmed());
    }
    for (const QNetworkCookie &cookie : std::as_const(stored))
        pairs.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    request.headers.remove("Cookie");
    request.headers.append("Cookie", pairs.join("; "));
}

} // namespace redial
