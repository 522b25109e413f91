#include "core/auth/cookie_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/http/headers.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace redial {
namespace {

constexpr int CookieFileVersion = 1;
/// More than a full jar can take.
constexpr qint64 LargestCookieFile = 128 << 20;

// Names and values are bytes, which Latin-1 carries through JSON unchanged.
QJsonObject cookieToJson(const QNetworkCookie &cookie)
{
    QJsonObject object{{"name", QString::fromLatin1(cookie.name())},
                       {"value", QString::fromLatin1(cookie.value())},
                       {"domain", cookie.domain()},
                       {"path", cookie.path()},
                       {"secure", cookie.isSecure()},
                       {"httpOnly", cookie.isHttpOnly()}};
    if (!cookie.isSessionCookie())
        object.insert(u"expires", cookie.expirationDate().toSecsSinceEpoch());
    return object;
}

std::optional<QNetworkCookie> cookieFromJson(const QJsonObject &object)
{
    const QString name = object[u"name"].toString();
    const QString value = object[u"value"].toString();
    QNetworkCookie cookie(name.toLatin1(), value.toLatin1());
    cookie.setDomain(object[u"domain"].toString());
    cookie.setPath(object[u"path"].toString());
    cookie.setSecure(object[u"secure"].toBool());
    cookie.setHttpOnly(object[u"httpOnly"].toBool());
    if (object.contains(u"expires"))
        cookie.setExpirationDate(QDateTime::fromSecsSinceEpoch(object[u"expires"].toInteger()).toUTC());
    if (name.isEmpty() || cookie.domain().isEmpty() || firstControl(QString(name + value)) >= 0)
        return std::nullopt;
    return cookie;
}

/// The error completes "The cookie file ...".
Result<QList<QNetworkCookie>> parseCookieFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(Diagnostic{u"cannot be read (%1)"_s.arg(file.errorString())});
    const QJsonObject root =
        QJsonDocument::fromJson(file.size() > LargestCookieFile ? QByteArray() : file.readAll()).object();
    if (root[u"version"].toInt() > CookieFileVersion)
        return std::unexpected(Diagnostic{"is from a newer version of Redial"});
    const Diagnostic damaged{"is damaged"};
    if (root[u"version"].toInt() != CookieFileVersion || !root[u"cookies"].isArray())
        return std::unexpected(damaged);

    QList<QNetworkCookie> cookies;
    const QJsonArray entries = root[u"cookies"].toArray();
    for (const auto &entry : entries) {
        const std::optional<QNetworkCookie> cookie = cookieFromJson(entry.toObject());
        if (!cookie)
            return std::unexpected(damaged);
        cookies.append(*cookie);
    }
    return cookies;
}

} // namespace

Result<QList<QNetworkCookie>> readCookieFile(const QString &path)
{
    if (!QFile::exists(path))
        return QList<QNetworkCookie>();
    Result<QList<QNetworkCookie>> cookies = parseCookieFile(path);
    if (cookies)
        return cookies;

    QString aside = path + u".damaged"_s;
    for (int number = 2; QFile::exists(aside); ++number)
        aside = u"%1.damaged-%2"_s.arg(path, QString::number(number));
    if (!QFile::rename(path, aside))
        return std::unexpected(Diagnostic{
            u"The cookie file %1 %2, and could not be renamed."_s.arg(path, cookies.error().message)});
    return std::unexpected(
        Diagnostic{u"The cookie file %1. It was kept as %2."_s.arg(cookies.error().message, aside)});
}

std::optional<QString> writeCookieFile(const QString &path, const QList<QNetworkCookie> &cookies)
{
    QJsonArray entries;
    for (const QNetworkCookie &cookie : cookies)
        entries.append(cookieToJson(cookie));
    const QJsonObject root{{"version", CookieFileVersion}, {"cookies", entries}};
    return writeFile(path, QJsonDocument(root).toJson(), FileAccess::OwnerOnly);
}

} // namespace redial
