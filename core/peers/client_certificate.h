#pragma once

#include "core/base/text.h"

#include <QSsl>
#include <QUrl>

namespace redial {

struct ClientCertificate {
    /// The only origin that it is offered to.
    QUrl origin;
    /// In PEM form: the certificate, then those that certify it.
    QByteArray chain;
    /// In PEM form, decrypted.
    QByteArray key;
    QSsl::KeyAlgorithm algorithm = QSsl::Rsa;
};

struct TlsFile {
    /// Fit for a message.
    QString name;
    QByteArray bytes;

    Diagnostic problem(QStringView clause) const { return {u"%1 %2"_s.arg(name, clause)}; }
    bool hasPemCertificate() const { return bytes.contains("-----BEGIN CERTIFICATE-----"); }
};

/// From PEM files, which may be the same one, or from a PKCS#12 `certificate`. It leaves the origin empty.
Result<ClientCertificate> decodeClientCertificate(const TlsFile &certificate, const TlsFile &key,
                                                  const QByteArray &password);

} // namespace redial
