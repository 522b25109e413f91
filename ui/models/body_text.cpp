#include "ui/models/body_text.h"

#include "core/json/json_document.h"
#include "core/json/json_emitter.h"
#include "core/json/json_path.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <QStringEncoder>

namespace redial::ui {
namespace {

constexpr qint64 TextPieceSize = 256 << 10;

QStringConverter::Encoding encodingOf(const Response &response)
{
    static const QRegularExpression charset(uR"(charset="?([\w-]+))"_s);
    const QByteArray name = charset.match(contentTypeOf(response)).captured(1).toLatin1();
    return QStringConverter::encodingForName(name.constData()).value_or(QStringConverter::Utf8);
}

} // namespace

QString contentTypeOf(const Response &response)
{
    return QString::fromLatin1(response.headers.value("Content-Type").value_or("")).toLower();
}

bool isText(const Response &response, qint64 size)
{
    QStringDecoder decode(encodingOf(response));
    const QString text = decode(response.body->read(0, size));
    const QString type = contentTypeOf(response);
    const bool claimsText = type.startsWith(u"text/") || type.contains(u"json");
    return !text.contains(QChar::Null) && (claimsText || !decode.hasError());
}

TextSource textOf(const Response &response, qint64 size)
{
    // Both keep state, since a piece can end inside a character.
    return [body = response.body, size, offset = static_cast<qint64>(0),
            decode = std::make_shared<QStringDecoder>(encodingOf(response)),
            encode = std::make_shared<QStringEncoder>(
                QStringConverter::Utf8)]() mutable -> std::optional<QByteArray> {
        const QByteArray bytes = body->read(offset, std::min(TextPieceSize, size - offset));
        if (bytes.isEmpty())
            return std::nullopt;
        offset += bytes.size();
        const QString text = (*decode)(bytes);
        return QByteArray((*encode)(text));
    };
}

QByteArray allOf(const TextSource &source)
{
    QByteArray text;
    while (const std::optional<QByteArray> piece = source())
        text += *piece;
    return text;
}

Result<FilteredBody::Matches> FilteredBody::select(const QString &path)
{
    const Result<JsonPath> query = JsonPath::parse(path);
    if (!query) {
        return std::unexpected(Diagnostic{u"Column %1: %2"_s.arg(
            QString::number(std::max<qsizetype>(query.error().offset, 0) + 1), query.error().message)});
    }
    std::call_once(m_once, [this] { m_parsed = parse(); });
    if (!*m_parsed)
        return std::unexpected(m_parsed->error());
    const std::shared_ptr<const JsonDocument> document = **m_parsed;
    Result<std::vector<JsonValue>> values = query->select(document->root());
    if (!values)
        return std::unexpected(Diagnostic{u"The path needs %1; narrow it"_s.arg(values.error().message)});

    const qint64 count = std::ssize(*values);
    if (count == 0)
        return Matches{0, [] { return std::optional<QByteArray>(); }};
    const auto emitter = query->isSingular() ? std::make_shared<JsonEmitter>(values->front())
                                             : std::make_shared<JsonEmitter>(std::move(*values));
    // The values are views of the document, so it goes along.
    return Matches{count, [document, emitter] {
                       const QByteArray piece = emitter->next(TextPieceSize);
                       return piece.isEmpty() ? std::nullopt : std::optional(piece);
                   }};
}

FilteredBody::Parsed FilteredBody::parse() const
{
    const qint64 size = m_response.body->size();
    if (size > Largest)
        return std::unexpected(
            Diagnostic{u"Only a body of up to %1 can be filtered"_s.arg(describeSize(Largest))});
    const Result<JsonDocument> document = JsonDocument::parse(allOf(textOf(m_response, size)));
    if (!document) {
        return std::unexpected(Diagnostic{u"The body is not JSON: at byte %1, %2"_s.arg(
            groupedNumber(document.error().offset + 1), document.error().message)});
    }
    return std::make_shared<const JsonDocument>(*document);
}

} // namespace redial::ui
