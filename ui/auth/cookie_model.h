#pragma once

#include <QAbstractTableModel>
#include <QNetworkCookie>

namespace redial::ui {

/// A row for each cookie, by domain and name.
class CookieModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Domain, Path, Name, Expires, Flags, Value, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps those whose domain, path or name holds the filter. Values are secret, so they are not searched.
    void setCookies(QList<QNetworkCookie> cookies, const QString &filter);
    const QList<QNetworkCookie> &cookies() const { return m_cookies; }
    void setRevealed(bool revealed);

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_cookies.size());
    }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<QNetworkCookie> m_cookies;
    bool m_revealed = false;
};

/// What tells a cookie from all others, and the order of the rows.
std::tuple<QString, QByteArray, QString> cookieIdentity(const QNetworkCookie &cookie);

} // namespace redial::ui
