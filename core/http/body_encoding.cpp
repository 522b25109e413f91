#include "core/http/body_encoding.h"

#include "core/base/text.h"

#include <QFile>
#include <QFileInfo>
#include <QMimeDatabase>
#include <QUuid>

namespace redial {
namespace {

QByteArray mediaTypeOf(const QString &path)
{
    return QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchExtension).name().toLatin1();
}

QByteArray urlEncodedForm(const QList<Field> &fields)
{
    QByteArrayList pairs;
    for (const Field &field : fields) {
        if (field.enabled && !field.isBlank())
            pairs.append(QUrl::toPercentEncoding(field.name) + '=' + QUrl::toPercentEncoding(field.value));
    }
    return pairs.join('&');
}

/// Escaped as browsers do, so that a name cannot end its quotes or its line.
QByteArray quotedPartName(const QString &name)
{
    return '"' + name.toUtf8().replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A") + '"';
}

Result<EncodedBody> encodeMultipart(const QList<Field> &fields, const QByteArray &contentType)
{
    if (contentType.toLower().contains("boundary="))
        return std::unexpected(
            Diagnostic{"Remove the boundary from the Content-Type header: Redial chooses one for the parts"});

    const QByteArray boundary = "redial-" + QUuid::createUuid().toByteArray(QUuid::Id128);
    RequestBody body;
    QByteArray text;
    for (qsizetype row = 0; row < fields.size(); ++row) {
        const Field &field = fields[row];
        if (!field.enabled || field.isBlank())
            continue;
        text += "--" + boundary + "\r\n" + partHeaders(field) + "\r\n\r\n";
        if (!field.isFile) {
            text += field.value.toUtf8() + "\r\n";
            continue;
        }
        const Result<FileSnapshot> file = snapshotFile(field.value);
        if (!file)
            return std::unexpected(
                Diagnostic{u"Part %1: %2"_s.arg(QString::number(row + 1), file.error().message)});
        body.pieces.append(std::exchange(text, "\r\n"));
        body.pieces.append(*file);
    }
    body.pieces.append(text + "--" + boundary + "--\r\n");
    return EncodedBody{body, contentType + "; boundary=" + boundary};
}

} // namespace

Result<EncodedBody> encodeBody(const BodySpec &spec, const std::optional<QByteArray> &typedContentType)
{
    const QByteArray type = typedContentType ? *typedContentType : usualContentType(spec);
    const auto single = [&type](const RequestBody::Piece &piece) {
        return EncodedBody{RequestBody{{piece}}, type};
    };
    switch (spec.kind) {
    case BodyKind::None: break;
    case BodyKind::Json:
    case BodyKind::Text: return single(spec.text);
    case BodyKind::Form:
        if (std::ranges::any_of(spec.fields,
                                [](const Field &field) { return field.enabled && field.isFile; }))
            return std::unexpected(
                Diagnostic{"Body: a form cannot hold a file; choose Multipart, or turn that row off"});
        return single(urlEncodedForm(spec.fields));
    case BodyKind::Multipart: return encodeMultipart(spec.fields, type);
    case BodyKind::File: {
        const Result<FileSnapshot> file = snapshotFile(spec.path);
        if (!file)
            return std::unexpected(Diagnostic{u"Body: %1"_s.arg(file.error().message)});
        return single(*file);
    }
    }
    return EncodedBody{};
}

QByteArray usualContentType(const BodySpec &spec)
{
    switch (spec.kind) {
    case BodyKind::None: break;
    case BodyKind::Json: return "application/json";
    case BodyKind::Text: return "text/plain; charset=utf-8";
    case BodyKind::Form: return "application/x-www-form-urlencoded";
    case BodyKind::Multipart: return "multipart/form-data";
    case BodyKind::File: return mediaTypeOf(spec.path);
    }
    return {};
}

QByteArray partHeaders(const Field &field)
{
    const QByteArray disposition = "Content-Disposition: form-data; name=" + quotedPartName(field.name);
    if (!field.isFile)
        return disposition;
    return disposition + "; filename=" + quotedPartName(QFileInfo(field.value).fileName())
           + "\r\nContent-Type: " + mediaTypeOf(field.value);
}

Result<FileSnapshot> snapshotFile(const QString &path)
{
    if (path.isEmpty())
        return std::unexpected(Diagnostic{"choose a file"});
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        return std::unexpected(Diagnostic{u"%1 is not a regular file"_s.arg(excerpt(path, 200))});
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(
            Diagnostic{u"cannot read %1: %2"_s.arg(excerpt(path, 200), file.errorString())});
    return FileSnapshot{info.absoluteFilePath(), info.size(), info.lastModified()};
}

} // namespace redial
