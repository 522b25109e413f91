#pragma once

#include "core/http/request_spec.h"

namespace redial {

struct EncodedBody {
    RequestBody body;
    QByteArray contentType;
};

/// `typedContentType` is the user's own Content-Type, which wins, and gains the boundary if it needs one.
Result<EncodedBody> encodeBody(const BodySpec &spec, const std::optional<QByteArray> &typedContentType);

/// What a body is sent as when the user has typed no Content-Type. That of a multipart lacks its boundary.
QByteArray usualContentType(const BodySpec &spec);
/// The header lines of a multipart form's part, with CRLF between them.
QByteArray partHeaders(const Field &field);

/// Fails unless the path is a regular file that can be read.
Result<FileSnapshot> snapshotFile(const QString &path);

} // namespace redial
