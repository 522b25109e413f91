#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace redial {

struct Proxy {
    /// With Socks5, Redial looks the server's name up. With the others, the proxy does.
    enum class Kind { Http, Socks5, Socks5h };

    Kind kind = Kind::Http;
    QString host;
    quint16 port = 0;
    QByteArray user;
    QByteArray password;

    /// Reads `[scheme://][user[:password]@]host[:port]`. A problem is a clause that follows the proxy's
    /// name, and never quotes the credentials.
    static Result<Proxy> parse(const QString &text);

    bool hasCredentials() const { return !user.isEmpty() || !password.isEmpty(); }
    /// The value of Proxy-Authorization.
    QByteArray basicCredentials() const;
    /// "socks5://proxy.example:1080", with no credentials.
    QString address() const;

    bool operator==(const Proxy &) const = default;
};

} // namespace redial
