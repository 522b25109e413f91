#include "core/peers/client_certificate.h"

#include <QBuffer>
#include <QSslCertificate>
#include <QSslKey>

namespace redial {
namespace {

Result<QSslKey> decodePemKey(const TlsFile &file, const QByteArray &password)
{
    if (!file.bytes.contains("PRIVATE KEY-----"))
        return std::unexpected(file.problem(u"holds no private key in PEM form; name the key's file"));
    const bool encrypted = file.bytes.contains("BEGIN ENCRYPTED") || file.bytes.contains("4,ENCRYPTED");
    if (encrypted && password.isEmpty())
        return std::unexpected(file.problem(u"holds an encrypted key; give its password"));
    for (const QSsl::KeyAlgorithm algorithm : {QSsl::Rsa, QSsl::Ec}) {
        if (const QSslKey key(file.bytes, algorithm, QSsl::Pem, QSsl::PrivateKey, password); !key.isNull())
            return key;
    }
    return std::unexpected(
        file.problem(encrypted ? u"cannot be decrypted: the password is wrong, or the key is not RSA or EC"
                               : u"holds a key that is damaged, or is not RSA or EC"));
}

ClientCertificate asClientCertificate(const QList<QSslCertificate> &chain, const QSslKey &key)
{
    ClientCertificate result{.key = key.toPem(), .algorithm = key.algorithm()};
    for (const QSslCertificate &certificate : chain)
        result.chain += certificate.toPem();
    return result;
}

Result<ClientCertificate> decodePkcs12(const TlsFile &file, const QByteArray &password)
{
    // After the outer sequence's tag and length comes the version, which is 3.
    if (!file.bytes.startsWith('\x30') || !file.bytes.left(9).contains("\x02\x01\x03"))
        return std::unexpected(file.problem(u"holds no certificate in PEM or PKCS#12 form"));
    QBuffer buffer;
    buffer.setData(file.bytes);
    buffer.open(QIODevice::ReadOnly);
    QSslKey key;
    QSslCertificate own;
    QList<QSslCertificate> issuers;
    if (!QSslCertificate::importPkcs12(&buffer, &key, &own, &issuers, password) || key.isNull()) {
        return std::unexpected(file.problem(
            u"cannot be opened: %1, or it has no RSA or EC key, or it uses a retired cipher such as RC2"_s
                .arg(password.isEmpty() ? u"it needs a password" : u"the password is wrong")));
    }
    return asClientCertificate(QList{own} + issuers, key);
}

} // namespace

Result<ClientCertificate> decodeClientCertificate(const TlsFile &certificate, const TlsFile &key,
                                                  const QByteArray &password)
{
    if (!certificate.hasPemCertificate())
        return decodePkcs12(certificate, password);
    const QList<QSslCertificate> chain = QSslCertificate::fromData(certificate.bytes);
    if (chain.size() != certificate.bytes.count("-----BEGIN CERTIFICATE-----")
        || std::ranges::any_of(chain, &QSslCertificate::isNull))
        return std::unexpected(certificate.problem(u"holds a damaged certificate"));
    const Result<QSslKey> decoded = decodePemKey(key, password);
    if (!decoded)
        return std::unexpected(decoded.error());
    return asClientCertificate(chain, *decoded);
}

} // namespace redial
