#include "tests/support/nginx.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "tests/support/certificate.h"
#include "tests/support/raw_server.h"

#include <QFile>
#include <QStandardPaths>

namespace redial::test {
namespace {

// With no master there is no worker, which under root would become a user who cannot enter the folder.
constexpr QStringView NginxConfiguration = uR"(
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 4096; }
http {
    access_log off;
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server {
        listen 127.0.0.1:%1;
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_certificate "%2";
        ssl_certificate_key "%3";
        root .;
        %4
    }
})";

QString nginxProgram()
{
    const QString onPath = QStandardPaths::findExecutable("nginx");
    return onPath.isEmpty() ? u"/usr/sbin/nginx"_s : onPath;
}

} // namespace

Nginx::Nginx(const QString &directives, Scheme scheme) : m_scheme(scheme)
{
    // Another program can take the port before nginx does.
    for (int tries = 0; tries < 3; ++tries) {
        if (start(directives))
            return;
    }
    qFatal("nginx did not start: %s %s", qPrintable(m_process.errorString()),
           m_process.readAllStandardError().constData());
}

Nginx::~Nginx()
{
    m_process.kill();
    m_process.waitForFinished();
}

QString Nginx::url(const QString &target) const
{
    return u"%1://127.0.0.1:%2"_s.arg(m_scheme == Scheme::Https ? u"https" : u"http", QString::number(m_port))
           + target;
}

bool Nginx::start(const QString &directives)
{
    m_port = releasedPort();
    const Certificate &certificate = Certificate::ofServers();
    const QString listen =
        QString::number(m_port) + (m_scheme == Scheme::Https ? u" ssl http2"_s : QString());
    const QString configuration =
        NginxConfiguration.arg(listen, certificate.path(), certificate.keyPath(), directives);
    if (writeFile(m_prefix.filePath("nginx.conf"), configuration.toUtf8()))
        return false;
    m_process.start(nginxProgram(), {"-p", m_prefix.path(), "-c", "nginx.conf", "-e", "stderr"});

    // It writes its process id once it is listening.
    while (m_process.state() != QProcess::NotRunning) {
        if (QFile::exists(m_prefix.filePath("nginx.pid")))
            return true;
        m_process.waitForFinished(5);
    }
    return false;
}

} // namespace redial::test
