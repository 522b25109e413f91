#pragma once

#include "core/base/result.h"
#include "core/http/request.h"

namespace redial {

/// A row of a form: a header, a parameter or a part.
struct Field {
    QString name;
    QString value;
    bool enabled = true;
    /// In a multipart body: the value is the path of a file.
    bool isFile = false;

    bool isBlank() const { return name.isEmpty() && value.isEmpty(); }
    bool operator==(const Field &) const = default;
};

enum class BodyKind { None, Json, Text, Form, Multipart, File };

struct BodySpec {
    BodyKind kind = BodyKind::None;
    QByteArray text;     ///< Json and Text
    QList<Field> fields; ///< Form and Multipart
    QString path;        ///< File

    bool operator==(const BodySpec &) const = default;
};

/// A request as a user writes it.
struct RequestSpec {
    QString method = QStringLiteral("GET");
    QString url;
    QList<Field> headers;
    BodySpec body;
    bool followRedirects = true;
    bool verifyTls = true;
    /// A PEM file of certificates to trust in place of the system's.
    QString authoritiesPath;
    /// A client certificate, in PEM or PKCS#12 form. The key may be in the same file.
    QString certificatePath;
    QString keyPath;
    QString keyPassword;
    /// A proxy's URL, or `none`. Empty: what the process's environment names.
    QString proxy;

    bool operator==(const RequestSpec &) const = default;
};

enum class RequestPart { Method, Url, Headers, Body, Tls, Proxy };

struct RequestProblem {
    RequestPart part;
    Diagnostic diagnostic;
};

/// Checks and encodes the request once, so that every attempt carries the same bytes.
Result<Request, RequestProblem> prepareRequest(const RequestSpec &spec);

/// The method in upper case.
Result<QByteArray> parseMethod(const QString &text);

} // namespace redial
