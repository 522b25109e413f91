#include "tests/support/certificate.h"

#include <QFile>
#include <QProcess>

namespace redial::test {
namespace {

QByteArray readPemFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

const Certificate &Certificate::ofServers()
{
    static const Certificate certificate;
    return certificate;
}

Certificate::Certificate()
{
    QProcess openssl;
    openssl.start("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                              "-nodes", "-days", "2", "-subj", "/CN=Redial tests", "-addext",
                              "subjectAltName=IP:127.0.0.1", "-keyout", keyPath(), "-out", path()});
    if (!openssl.waitForFinished() || openssl.exitCode() != 0)
        qFatal("The openssl program made no certificate: %s", openssl.readAllStandardError().constData());
}

QByteArray Certificate::pem() const
{
    return readPemFile(path());
}

QByteArray Certificate::keyPem() const
{
    return readPemFile(keyPath());
}

} // namespace redial::test
