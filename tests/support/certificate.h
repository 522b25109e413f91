#pragma once

#include <QTemporaryDir>

namespace redial::test {

/// A self-signed certificate for 127.0.0.1, made by the openssl program.
class Certificate
{
public:
    /// The one that all test servers present.
    static const Certificate &ofServers();

    Certificate();

    QString path() const { return m_folder.filePath("certificate.pem"); }
    QString keyPath() const { return m_folder.filePath("key.pem"); }
    QByteArray pem() const;
    QByteArray keyPem() const;

private:
    QTemporaryDir m_folder;
};

} // namespace redial::test
