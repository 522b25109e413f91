#pragma once

#include "core/httpfile/http_file.h"

// Between the rows of a multipart form and the lines of its body.

namespace redial {

/// Empty if the Content-Type names none.
QString boundaryOf(const QString &contentType);

/// Whether the row can be written as lines that read back as it.
bool fitsInMultipart(const Field &field, const QString &boundary);
QStringList multipartLines(const QList<Field> &fields, const QString &boundary);
/// Empty unless multipartLines() gives these very lines for the rows.
std::optional<QList<Field>> multipartFields(const QStringList &lines, const QString &boundary);

/// The body for rows that lines cannot hold.
QList<BodyPiece> multipartPieces(const QList<Field> &fields, const QString &boundary, int line);

} // namespace redial
