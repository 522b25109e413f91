#include "core/execution/request_body.h"

#include "core/execution/body_escaping.h"
#include "core/execution/graphql.h"
#include "core/http/body_encoding.h"
#include "core/http/url.h"
#include "core/workspace/file_reading.h"

namespace redial {
namespace {

QString typeToEscapeFor(const FileRequest &request, const QString &contentType)
{
    if (request.isGraphQl)
        return u"application/graphql"_s;
    return request.isTextUnderFormType ? QString() : contentType;
}

class BodyResolver
{
public:
    BodyResolver(Resolver &resolver, const QString &contentType)
        : m_resolver(resolver), m_request(resolver.request()),
          m_escaper(typeToEscapeFor(m_request, contentType))
    {
    }

    RequestBody body()
    {
        if (m_request.isGraphQl)
            return {{graphQl()}};
        RequestBody body;
        for (const BodyPiece &piece : m_request.body) {
            if (piece.kind == BodyPiece::Kind::File) {
                body.pieces.append(fileAsItIs(piece));
                continue;
            }
            const QByteArray bytes = textOf(piece).toUtf8();
            body.pieces.append(m_escaper.isForm() ? encodeStrays(bytes) : bytes);
        }
        return body;
    }

    QString listed()
    {
        QString text;
        for (const BodyPiece &piece : m_request.body) {
            if (piece.kind == BodyPiece::Kind::Text)
                text += textOf(piece);
            else
                text += (piece.kind == BodyPiece::Kind::File ? u"< "_s : u"<@ "_s)
                        + m_resolver.text(placeOf(piece));
        }
        return text;
    }

private:
    Written placeOf(const BodyPiece &piece) const
    {
        return m_resolver.own(piece.text, SendProblem::Part::Body, piece.line);
    }

    RequestBody::Piece fileAsItIs(const BodyPiece &piece)
    {
        if (const QMap<QString, QByteArray> &unsaved = m_resolver.scope().source->sideFiles;
            unsaved.contains(piece.text))
            return unsaved.value(piece.text);
        const Result<FileSnapshot> file = snapshotFile(m_resolver.path(placeOf(piece)));
        if (file)
            return *file;
        m_resolver.fail(placeOf(piece), {capitalized(file.error().message)});
        return QByteArray();
    }

    Written textOfFile(const BodyPiece &piece)
    {
        // Unlike other files it is read on the caller's thread.
        constexpr qint64 LargestTemplate = 16 << 20;
        const RequestBody::Piece content = fileAsItIs(piece);
        const auto *file = std::get_if<FileSnapshot>(&content);
        const Result<QByteArray> bytes =
            file ? readWholeFile(file->path, LargestTemplate) : std::get<QByteArray>(content);
        const Result<QString> text = bytes.and_then(decodeText);
        if (!text) {
            const QString subject = bytes ? excerpt(piece.text, 200) + u' ' : QString();
            m_resolver.fail(placeOf(piece), {subject + text.error().message});
            return {};
        }
        return file ? Written{*text, SendProblem::Part::Body, file->path, 1}
                    : m_resolver.own(*text, SendProblem::Part::Body, piece.line);
    }

    QString textOf(const BodyPiece &piece)
    {
        const Written written = piece.kind == BodyPiece::Kind::Text ? placeOf(piece) : textOfFile(piece);
        if (piece.kind == BodyPiece::Kind::File)
            return written.text;
        return m_resolver.landed(written, m_resolver.pieces(written),
                                 [this](const Pieces &pieces) { return m_escaper.land(pieces); });
    }

    QByteArray graphQl()
    {
        QString text;
        for (const BodyPiece &piece : m_request.body)
            text += textOf(piece);
        const Result<QString> json = graphQlBody(text);
        if (json)
            return json->toUtf8();
        m_resolver.fail(m_resolver.own({}, SendProblem::Part::Body, m_request.line), {json.error().message});
        return {};
    }

    Resolver &m_resolver;
    const FileRequest &m_request;
    BodyEscaper m_escaper;
};

} // namespace

RequestBody resolveBody(Resolver &resolver, const QString &contentType)
{
    return BodyResolver(resolver, contentType).body();
}

QString listBody(Resolver &resolver, const QString &contentType)
{
    return BodyResolver(resolver, contentType).listed();
}

} // namespace redial
