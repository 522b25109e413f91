#pragma once

#include "core/http/request_spec.h"

#include <QSsl>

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

/// Reads the authorities and the client certificate that the spec names, for a request to `url`. The files
/// are read each time, but decoded only when they have changed.
Result<TlsOptions> readTlsFiles(const RequestSpec &spec, const QUrl &url);

} // namespace redial
