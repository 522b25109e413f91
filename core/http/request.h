#pragma once

#include "core/http/headers.h"

#include <QDateTime>
#include <QUrl>

#include <memory>
#include <variant>

namespace redial {

struct ClientCertificate;
struct ProxyRules;

/// A file as it was when the request was prepared. If it changes, a later attempt fails.
struct FileSnapshot {
    QString path;
    qint64 size = 0;
    QDateTime modified;
};

/// The bytes to send. Files stay on disk until they are streamed.
struct RequestBody {
    using Piece = std::variant<QByteArray, FileSnapshot>;
    QList<Piece> pieces;

    static qint64 sizeOf(const Piece &piece);
    qint64 size() const;
};

struct TlsOptions {
    bool verify = true;
    /// PEM certificates to trust in place of the system's. Empty: the system's.
    QByteArray authorities;
    /// Null: none. Connections are shared only by requests that hold the very same one.
    std::shared_ptr<const ClientCertificate> client;

    bool operator==(const TlsOptions &) const = default;
};

/// Takes the requests for one origin to a lab in front of it. All else about them stays as it is.
struct Detour {
    static constexpr QByteArrayView PassHeader = "Lab-Pass";

    QUrl origin;
    QUrl lab;
    /// Keeps other local programs from using the lab, and with it the request's certificate and proxy.
    QByteArray pass;
};

/// A request that is known to be fit to send. prepareRequest() makes one.
struct Request {
    QByteArray method = "GET";
    QUrl url;
    Headers headers;
    RequestBody body;
    TlsOptions tls;
    bool followRedirects = true;
    /// Asked for each hop. Null: every host is reached directly.
    std::shared_ptr<const ProxyRules> proxies;
    /// For masking, the credentials that no header shows: the proxies', and the password of the client's key.
    QStringList connectionSecrets;
    /// Null: none.
    std::shared_ptr<const Detour> detour;

    bool hasIdempotencyKey() const { return !headers.value("Idempotency-Key").value_or("").isEmpty(); }
};

/// Whether RFC 9110 says that sending the method twice has the effect of sending it once.
bool isIdempotent(QByteArrayView method);

} // namespace redial
