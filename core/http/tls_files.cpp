#include "core/http/tls_files.h"

#include "core/base/text.h"
#include "core/http/body_encoding.h"

#include <QBuffer>
#include <QCache>
#include <QFile>
#include <QMutex>
#include <QSslCertificate>
#include <QSslKey>

namespace redial {
namespace {

constexpr qint64 LargestTlsFile = 16 << 20;

struct TlsFile {
    /// Fit for a message.
    QString name;
    QByteArray bytes;

    Diagnostic problem(QStringView clause) const { return {u"%1 %2"_s.arg(name, clause)}; }
    bool hasPemCertificate() const { return bytes.contains("-----BEGIN CERTIFICATE-----"); }
};

Result<TlsFile> readTlsFile(const QString &path)
{
    const Result<FileSnapshot> snapshot = snapshotFile(path);
    if (!snapshot)
        return snapshot.error();
    TlsFile result{.name = excerpt(path, 200)};
    if (snapshot->size > LargestTlsFile)
        return result.problem(u"is over the limit of %1"_s.arg(describeSize(LargestTlsFile)));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return result.problem(u"cannot be read: %1"_s.arg(file.errorString()));
    result.bytes = file.readAll();
    return result;
}

Result<QByteArray> readAuthorities(const QString &path)
{
    if (path.isEmpty())
        return QByteArray();
    const Result<TlsFile> file = readTlsFile(path);
    if (!file)
        return file.error();
    if (!file->hasPemCertificate())
        return file->problem(u"holds no certificate in PEM form");
    // So that a thousand requests hold one copy of a bundle.
    thread_local QByteArray shared;
    if (shared != file->bytes)
        shared = file->bytes;
    return shared;
}

Result<QSslKey> decodePemKey(const TlsFile &file, const QByteArray &password)
{
    if (!file.bytes.contains("PRIVATE KEY-----"))
        return file.problem(u"holds no private key in PEM form; name the key's file");
    const bool encrypted = file.bytes.contains("BEGIN ENCRYPTED") || file.bytes.contains("4,ENCRYPTED");
    if (encrypted && password.isEmpty())
        return file.problem(u"holds an encrypted key; give its password");
    for (const QSsl::KeyAlgorithm algorithm : {QSsl::Rsa, QSsl::Ec}) {
        if (const QSslKey key(file.bytes, algorithm, QSsl::Pem, QSsl::PrivateKey, password); !key.isNull())
            return key;
    }
    return file.problem(encrypted ? u"cannot be decrypted: the password is wrong, or the key is not RSA or EC"
                                  : u"holds a key that is damaged, or is not RSA or EC");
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
        return file.problem(u"holds no certificate in PEM or PKCS#12 form");
    QBuffer buffer;
    buffer.setData(file.bytes);
    buffer.open(QIODevice::ReadOnly);
    QSslKey key;
    QSslCertificate own;
    QList<QSslCertificate> issuers;
    if (!QSslCertificate::importPkcs12(&buffer, &key, &own, &issuers, password) || key.isNull()) {
        return file.problem(
            u"cannot be opened: %1, or it has no RSA or EC key, or it uses a retired cipher such as RC2"_s
                .arg(password.isEmpty() ? u"it needs a password" : u"the password is wrong"));
    }
    return asClientCertificate(QList{own} + issuers, key);
}

Result<ClientCertificate> decodeClientCertificate(const TlsFile &certificate, const TlsFile &key,
                                                  const QByteArray &password)
{
    if (!certificate.hasPemCertificate())
        return decodePkcs12(certificate, password);
    const QList<QSslCertificate> chain = QSslCertificate::fromData(certificate.bytes);
    if (chain.size() != certificate.bytes.count("-----BEGIN CERTIFICATE-----")
        || std::ranges::any_of(chain, &QSslCertificate::isNull))
        return certificate.problem(u"holds a damaged certificate");
    const Result<QSslKey> decoded = decodePemKey(key, password);
    if (!decoded)
        return decoded.error();
    return asClientCertificate(chain, *decoded);
}

using SharedCertificate = std::shared_ptr<const ClientCertificate>;

Result<SharedCertificate> readClientCertificate(const RequestSpec &spec, const QUrl &url)
{
    if (spec.certificatePath.isEmpty() && !spec.keyPath.isEmpty())
        return Diagnostic{"there is a key but no certificate; name the certificate's file"};
    if (spec.certificatePath.isEmpty())
        return SharedCertificate();
    const Result<TlsFile> certificate = readTlsFile(spec.certificatePath);
    const Result<TlsFile> key = spec.keyPath.isEmpty() ? certificate : readTlsFile(spec.keyPath);
    if (!certificate || !key)
        return (certificate ? key : certificate).error();

    // Decrypting a key is slow by design, and only requests with the same object share a connection.
    static QMutex mutex;
    static QCache<QByteArrayList, SharedCertificate> decoded;
    const QUrl origin = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    const QByteArray password = spec.keyPassword.toUtf8();
    const QByteArrayList inputs{certificate->bytes, key->bytes, password, origin.toEncoded()};
    const QMutexLocker lock(&mutex);
    if (const SharedCertificate *known = decoded.object(inputs))
        return *known;
    Result<ClientCertificate> fresh = decodeClientCertificate(*certificate, *key, password);
    if (!fresh)
        return fresh.error();
    fresh->origin = origin;
    const SharedCertificate shared = std::make_shared<ClientCertificate>(*fresh);
    decoded.insert(inputs, new SharedCertificate(shared));
    return shared;
}

} // namespace

Result<TlsOptions> readTlsFiles(const RequestSpec &spec, const QUrl &url)
{
    const Result<QByteArray> authorities = readAuthorities(spec.authoritiesPath);
    if (!authorities)
        return Diagnostic{u"CA certificates: "_s + authorities.error().message};
    const Result<SharedCertificate> client = readClientCertificate(spec, url);
    if (!client)
        return Diagnostic{u"Client certificate: "_s + client.error().message};
    return TlsOptions{spec.verifyTls, *authorities, *client};
}

} // namespace redial
