#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace redial::test {

/// A real proxy on loopback: tinyproxy for the scheme `http`, and microsocks for the others.
class ProxyProgram
{
public:
    /// It is listening when this returns. `directives` go in tinyproxy's configuration.
    explicit ProxyProgram(QString scheme, const QString &user = {}, const QString &password = {},
                          const QString &directives = {});
    ~ProxyProgram();
    Q_DISABLE_COPY_MOVE(ProxyProgram)

    /// `credentials` end with an @.
    QString url(const QString &credentials = {}) const;

private:
    bool start(const QString &user, const QString &password, const QString &directives);

    QString m_scheme;
    QTemporaryDir m_folder;
    QProcess m_process;
    quint16 m_port = 0;
};

} // namespace redial::test
