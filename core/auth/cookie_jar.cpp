#include "core/auth/cookie_jar.h"

#include "core/auth/cookie_file.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QHostAddress>
#include <QNetworkCookieJar>

namespace redial {
namespace {

bool hasExpired(const QNetworkCookie &cookie, const QDateTime &now)
{
    return !cookie.isSessionCookie() && cookie.expirationDate() <= now;
}

/// As in browsers, this computer counts as secure, so that a server under development can set Secure cookies.
QUrl asCookieUrl(QUrl url)
{
    if (url.host() == u"localhost" || QHostAddress(url.host()).isLoopback())
        url.setScheme("https");
    if (url.path().isEmpty())
        url.setPath("/");
    return url;
}

/// Qt would keep the last slash, and so hold back a cookie of /v1/login from /v1.
QString defaultCookiePath(const QUrl &url)
{
    const QString folder = url.path().section(u'/', 0, -2);
    return folder.isEmpty() ? u"/"_s : folder;
}

} // namespace

class CookieJar::Rules : public QNetworkCookieJar
{
public:
    using QNetworkCookieJar::allCookies;
    using QNetworkCookieJar::setAllCookies;

    /// The longest path first, and then the oldest (RFC 6265, section 5.4). Current Qt shuffles those that
    /// tie.
    QList<QNetworkCookie> inOrderFor(const QUrl &url) const
    {
        QList<QNetworkCookie> ordered = allCookies();
        QSet<QByteArray> matching;
        const auto keyOf = [](const QNetworkCookie &cookie) {
            return cookie.name() + (u';' + cookie.domain() + cookie.path()).toUtf8();
        };
        for (const QNetworkCookie &cookie : cookiesForUrl(url))
            matching.insert(keyOf(cookie));
        ordered.removeIf([&](const QNetworkCookie &cookie) {
            return matching.isEmpty() || !matching.contains(keyOf(cookie));
        });
        std::ranges::stable_sort(ordered, std::greater(),
                                 [](const QNetworkCookie &cookie) { return cookie.path().size(); });
        return ordered;
    }

    /// Qt keeps cookies in the order in which they were last set.
    void trim()
    {
        const QList<QNetworkCookie> cookies = allCookies();
        if (cookies.size() <= MostForDomain)
            return;
        const QDateTime now = QDateTime::currentDateTimeUtc();
        QHash<QString, qsizetype> counts;
        QList<QNetworkCookie> kept;
        for (auto cookie = cookies.rbegin(); cookie != cookies.rend() && kept.size() < MostCookies;
             ++cookie) {
            if (!hasExpired(*cookie, now) && ++counts[cookie->domain()] <= MostForDomain)
                kept.prepend(*cookie);
        }
        setAllCookies(kept);
    }
};

CookieJar::CookieJar() : m_rules(std::make_unique<Rules>()) {}

CookieJar::~CookieJar() = default;

QByteArrayList CookieJar::receive(const QUrl &url, const Headers &headers)
{
    QList<QNetworkCookie> cookies;
    for (const Header &header : headers) {
        if (header.is("Set-Cookie") && header.value.size() <= LongestLine
            && firstControl(QString::fromLatin1(header.value)) < 0)
            cookies += QNetworkCookie::parseCookies(header.value);
    }
    if (cookies.isEmpty())
        return {};
    for (QNetworkCookie &cookie : cookies) {
        if (!cookie.path().startsWith(u'/'))
            cookie.setPath(defaultCookiePath(url));
    }
    {
        const QMutexLocker lock(&m_mutex);
        m_rules->setCookiesFromUrl(cookies, asCookieUrl(url));
        m_rules->trim();
    }
    emit changed();

    QByteArrayList names;
    for (const QNetworkCookie &cookie : std::as_const(cookies))
        names.append(cookie.name());
    return names;
}

QList<QNetworkCookie> CookieJar::cookiesFor(const QUrl &url) const
{
    const QMutexLocker lock(&m_mutex);
    return m_rules->allCookies().isEmpty() ? QList<QNetworkCookie>() : m_rules->inOrderFor(asCookieUrl(url));
}

QList<QNetworkCookie> CookieJar::all() const
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QMutexLocker lock(&m_mutex);
    QList<QNetworkCookie> cookies = m_rules->allCookies();
    cookies.removeIf([&now](const QNetworkCookie &cookie) { return hasExpired(cookie, now); });
    return cookies;
}

void CookieJar::remove(const QList<QNetworkCookie> &cookies)
{
    {
        const QMutexLocker lock(&m_mutex);
        for (const QNetworkCookie &cookie : cookies)
            m_rules->deleteCookie(cookie);
    }
    emit changed();
}

void CookieJar::clear()
{
    replaceAll({});
}

std::optional<QString> CookieJar::load(const QString &path)
{
    const Result<QList<QNetworkCookie>> cookies = readCookieFile(path);
    if (!cookies)
        return cookies.error().message;
    replaceAll(*cookies);
    return std::nullopt;
}

std::optional<QString> CookieJar::save(const QString &path) const
{
    return writeCookieFile(path, all());
}

void CookieJar::replaceAll(const QList<QNetworkCookie> &cookies)
{
    {
        const QMutexLocker lock(&m_mutex);
        m_rules->setAllCookies(cookies);
        m_rules->trim();
    }
    emit changed();
}

} // namespace redial
