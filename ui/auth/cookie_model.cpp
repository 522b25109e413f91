#include "ui/auth/cookie_model.h"

#include "core/base/secrets.h"
#include "core/base/text.h"

#include <QDateTime>

namespace redial::ui {

std::tuple<QString, QByteArray, QString> cookieIdentity(const QNetworkCookie &cookie)
{
    return {cookie.domain(), cookie.name(), cookie.path()};
}

void CookieModel::setCookies(QList<QNetworkCookie> cookies, const QString &filter)
{
    cookies.removeIf([&filter](const QNetworkCookie &cookie) {
        const QStringList texts{cookie.domain(), cookie.path(), QString::fromUtf8(cookie.name())};
        return !texts.join(u'\n').contains(filter, Qt::CaseInsensitive);
    });
    std::ranges::sort(cookies, [](const QNetworkCookie &a, const QNetworkCookie &b) {
        return cookieIdentity(a) < cookieIdentity(b);
    });
    beginResetModel();
    m_cookies = std::move(cookies);
    endResetModel();
}

void CookieModel::setRevealed(bool revealed)
{
    m_revealed = revealed;
    if (!m_cookies.isEmpty())
        emit dataChanged(index(0, Value), index(rowCount({}) - 1, Value));
}

QVariant CookieModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const QNetworkCookie &cookie = m_cookies[index.row()];
    switch (index.column()) {
    case Domain: return cookie.domain();
    case Path: return cookie.path();
    case Name: return QString::fromUtf8(cookie.name());
    case Value: return m_revealed ? QString::fromUtf8(cookie.value()) : Secrets::Mask.toString();
    case Expires:
        return cookie.isSessionCookie() ? tr("Session")
                                        : cookie.expirationDate().toLocalTime().toString(u"yyyy-MM-dd HH:mm");
    default: break;
    }
    QStringList flags;
    if (cookie.isSecure())
        flags.append("Secure");
    if (cookie.isHttpOnly())
        flags.append("HttpOnly");
    return flags.join(u", ");
}

QVariant CookieModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Domain"), tr("Path"), tr("Name"), tr("Expires"), tr("Flags"), tr("Value")}.value(
        section);
}

} // namespace redial::ui
