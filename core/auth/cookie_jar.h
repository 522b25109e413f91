#pragma once

#include "core/http/headers.h"

#include <QMutex>
#include <QNetworkCookie>
#include <QObject>
#include <QUrl>

#include <memory>

namespace redial {

/// Cookies that runs share, kept by the rules of RFC 6265. Any thread may use it.
class CookieJar : public QObject
{
    Q_OBJECT

public:
    /// Past these, the cookies that were set longest ago go.
    static constexpr qsizetype MostCookies = 3000;
    static constexpr qsizetype MostForDomain = 180;
    /// A longer Set-Cookie line is ignored.
    static constexpr qsizetype LongestLine = 16 << 10;

    CookieJar();
    ~CookieJar() override;
    Q_DISABLE_COPY_MOVE(CookieJar)

    /// Takes in a response's Set-Cookie lines. Returns the names that they set or removed.
    QByteArrayList receive(const QUrl &url, const Headers &headers);
    QList<QNetworkCookie> cookiesFor(const QUrl &url) const;

    /// Those that have not expired.
    QList<QNetworkCookie> all() const;
    void remove(const QList<QNetworkCookie> &cookies);
    void replaceAll(const QList<QNetworkCookie> &cookies);
    void clear();

    /// Takes the file's cookies in place of its own; a missing file has none. Returns a sentence for the
    /// user if the file was of no use, in which case it has been renamed, so that save() cannot replace it.
    [[nodiscard]] std::optional<QString> load(const QString &path);
    /// Only the file's owner can read it. Returns the reason if it could not be written.
    [[nodiscard]] std::optional<QString> save(const QString &path) const;

signals:
    /// Emitted on the thread that made the change.
    void changed();

private:
    class Rules;

    mutable QMutex m_mutex;
    std::unique_ptr<Rules> m_rules;
};

} // namespace redial
