#pragma once

#include "tests/support/raw_server.h"

#include <QProcess>
#include <QTemporaryDir>

namespace redial::test {

/// A real nginx on loopback that speaks TLS and HTTP/2, or plain HTTP, with all of its files in a temporary
/// folder.
class Nginx
{
public:
    /// `directives` go inside its server block. It is listening when this returns.
    explicit Nginx(const QString &directives, Scheme scheme = Scheme::Https);
    ~Nginx();
    Q_DISABLE_COPY_MOVE(Nginx)

    QString url(const QString &target = QStringLiteral("/")) const;

private:
    bool start(const QString &directives);

    Scheme m_scheme;
    QTemporaryDir m_prefix;
    QProcess m_process;
    quint16 m_port = 0;
};

} // namespace redial::test
