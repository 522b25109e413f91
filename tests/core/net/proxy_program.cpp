#include "tests/core/net/proxy_program.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/support/raw_server.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace redial::test {

ProxyProgram::ProxyProgram(QString scheme, const QString &user, const QString &password,
                           const QString &directives)
    : m_scheme(std::move(scheme))
{
    m_process.setStandardOutputFile(QProcess::nullDevice());
    // Another program can take the port before the proxy does.
    for (int tries = 0; tries < 3; ++tries) {
        if (start(user, password, directives))
            return;
    }
    qFatal("%s did not start: %s %s", qPrintable(m_process.program()), qPrintable(m_process.errorString()),
           m_process.readAllStandardError().constData());
}

ProxyProgram::~ProxyProgram()
{
    m_process.kill();
    m_process.waitForFinished();
}

QString ProxyProgram::url(const QString &credentials) const
{
    return m_scheme + u"://"_s + credentials + u"127.0.0.1:"_s + QString::number(m_port);
}

bool ProxyProgram::start(const QString &user, const QString &password, const QString &directives)
{
    m_port = releasedPort();
    const QString port = QString::number(m_port);
    if (m_scheme == u"http") {
        const QString path = m_folder.filePath("tinyproxy.conf");
        const QString login = user.isEmpty() ? QString() : u"BasicAuth %1 %2"_s.arg(user, password);
        if (writeFile(
                path,
                u"Listen 127.0.0.1\nPort %1\nTimeout 600\n%2\n%3\n"_s.arg(port, login, directives).toUtf8()))
            return false;
        m_process.start("tinyproxy", {"-d", "-c", path});
    } else {
        const QStringList login = user.isEmpty() ? QStringList() : QStringList{"-u", user, "-P", password};
        m_process.start("microsocks", QStringList{"-i", "127.0.0.1", "-p", port} + login);
    }

    while (m_process.state() != QProcess::NotRunning) {
        m_process.waitForFinished(10);
        QTcpSocket probe;
        probe.setProxy(QNetworkProxy::NoProxy);
        probe.connectToHost(QHostAddress::LocalHost, m_port);
        if (probe.waitForConnected())
            return true;
    }
    return false;
}

} // namespace redial::test
