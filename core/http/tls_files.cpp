#include "core/http/tls_files.h"

#include "core/base/text.h"
#include "core/http/body_encoding.h"
#include "core/peers/client_certificate.h"

#include <QCache>
#include <QFile>
#include <QMutex>

namespace redial {
namespace {

constexpr qint64 LargestTlsFile = 16 << 20;

Result<TlsFile> readTlsFile(const QString &path)
{
    const Result<FileSnapshot> snapshot = snapshotFile(path);
    if (!snapshot)
        return std::unexpected(snapshot.error());
    TlsFile result{.name = excerpt(path, 200)};
    if (snapshot->size > LargestTlsFile)
        return std::unexpected(
            result.problem(u"is over the limit of %1"_s.arg(describeSize(LargestTlsFile))));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(result.problem(u"cannot be read: %1"_s.arg(file.errorString())));
    result.bytes = file.readAll();
    return result;
}

Result<QByteArray> readAuthorities(const QString &path)
{
    if (path.isEmpty())
        return QByteArray();
    const Result<TlsFile> file = readTlsFile(path);
    if (!file)
        return std::unexpected(file.error());
    if (!file->hasPemCertificate())
        return std::unexpected(file->problem(u"holds no certificate in PEM form"));
    // So that a thousand requests hold one copy of a bundle.
    thread_local QByteArray shared;
    if (shared != file->bytes)
        shared = file->bytes;
    return shared;
}

using SharedCertificate = std::shared_ptr<const ClientCertificate>;

Result<SharedCertificate> readClientCertificate(const RequestSpec &spec, const QUrl &url)
{
    if (spec.certificatePath.isEmpty() && !spec.keyPath.isEmpty())
        return std::unexpected(Diagnostic{"there is a key but no certificate; name the certificate's file"});
    if (spec.certificatePath.isEmpty())
        return SharedCertificate();
    const Result<TlsFile> certificate = readTlsFile(spec.certificatePath);
    const Result<TlsFile> key = spec.keyPath.isEmpty() ? certificate : readTlsFile(spec.keyPath);
    if (!certificate || !key)
        return std::unexpected((certificate ? key : certificate).error());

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
        return std::unexpected(fresh.error());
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
        return std::unexpected(Diagnostic{u"CA certificates: "_s + authorities.error().message});
    const Result<SharedCertificate> client = readClientCertificate(spec, url);
    if (!client)
        return std::unexpected(Diagnostic{u"Client certificate: "_s + client.error().message});
    return TlsOptions{spec.verifyTls, *authorities, *client};
}

} // namespace redial
