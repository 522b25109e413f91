#include "ui/models/body_rendering.h"

#include "core/base/text.h"
#include "core/json/json_format.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace redial::ui {
namespace {

QByteArray hexDump(const QByteArray &bytes)
{
    constexpr qsizetype PerLine = 8;
    QByteArray dump;
    for (qsizetype offset = 0; offset < bytes.size(); offset += PerLine) {
        QByteArray line = bytes.mid(offset, PerLine);
        dump += QByteArray::number(offset, 16).rightJustified(6, '0') + "  "
                + line.toHex(' ').leftJustified(3 * PerLine);
        std::ranges::replace_if(
            line, [](char c) { return c < ' ' || c > '~'; }, '.');
        dump += ' ' + line + '\n';
    }
    return dump;
}

/// Empty if the bytes are not text in the charset that the type names, or else in UTF-8.
std::optional<QByteArray> asUtf8(const QByteArray &bytes, const QString &contentType)
{
    static const QRegularExpression charset(uR"(charset="?([\w-]+))"_s);
    const auto named =
        QStringConverter::encodingForName(charset.match(contentType).captured(1).toLatin1().constData());
    QStringDecoder decode(named.value_or(QStringConverter::Utf8));
    const QString text = decode(bytes);
    const bool claimsText = contentType.startsWith(u"text/") || contentType.contains(u"json");
    if (text.contains(QChar::Null) || (decode.hasError() && !claimsText))
        return std::nullopt;
    return text.toUtf8();
}

/// An editor takes seconds to lay out a line of megabytes. True if any line was broken.
bool breakLongLines(QByteArray &utf8)
{
    constexpr qsizetype LongestLine = 4000;
    QByteArray broken;
    broken.reserve(utf8.size() + utf8.size() / LongestLine);
    qsizetype column = 0;
    for (const char c : std::as_const(utf8)) {
        const bool startsCharacter = (c & 0xc0) != 0x80;
        if (column >= LongestLine && startsCharacter && c != '\n') {
            broken += '\n';
            column = 0;
        }
        broken += c;
        column = c == '\n' ? 0 : column + 1;
    }
    return std::exchange(utf8, broken).size() != broken.size();
}

QString partNote(qint64 shown, qint64 size)
{
    return shown < size ? u"Showing the first %1; Save has it all. "_s.arg(describeSize(shown)) : QString();
}

} // namespace

QString contentTypeOf(const Response &response)
{
    return QString::fromLatin1(response.headers.value("Content-Type").value_or("")).toLower();
}

std::optional<QByteArray> wholeText(const Response &response)
{
    if (response.body->size() > LargestShownText)
        return std::nullopt;
    return asUtf8(response.body->readAll(), contentTypeOf(response));
}

RenderedBody renderBody(const Response &response, BodyMode mode, bool stillArriving)
{
    const QString type = contentTypeOf(response);
    const qint64 size = response.body->size();
    const QByteArray bytes =
        response.body->read(0, std::min(size, stillArriving ? LargestShownHex : LargestShownText));
    const bool pretty = mode == BodyMode::Pretty && !stillArriving && bytes.size() == size;

    // An SVG can name local files for its renderer to read, so it is shown as the text that it is.
    static const QRegularExpression bitmap(u"^image/(png|jpeg|gif|bmp|webp)"_s);
    if (const QString format = bitmap.match(type).captured(1); pretty && !format.isEmpty()) {
        if (const QImage image = QImage::fromData(bytes, format.toLatin1().constData()); !image.isNull()) {
            constexpr int LargestSide = 2048;
            const bool huge = std::max(image.width(), image.height()) > LargestSide;
            return {.image = huge ? image.scaled(LargestSide, LargestSide, Qt::KeepAspectRatio) : image,
                    .note = u"%1 × %2 pixels"_s.arg(image.width()).arg(image.height())};
        }
    }

    const std::optional<QByteArray> text = mode == BodyMode::Hex ? std::nullopt : asUtf8(bytes, type);
    if (!text) {
        const QString why = mode == BodyMode::Hex ? QString() : u"Not text, so shown as hex. "_s;
        return {.text = hexDump(bytes.left(LargestShownHex)), .note = why + partNote(LargestShownHex, size)};
    }
    const std::optional<QByteArray> formatted = pretty ? formatJson(*text) : std::nullopt;
    RenderedBody body{.text = formatted.value_or(*text),
                      .isJson = formatted || type.contains(u"json"),
                      .note = partNote(bytes.size(), size)};
    if (mode == BodyMode::Pretty && body.isJson && !formatted && !stillArriving)
        body.note += pretty ? u"Not valid JSON, so not formatted. "_s : u"Too large to format. "_s;
    if (breakLongLines(body.text))
        body.note += u"Long lines are broken for display."_s;
    return body;
}

} // namespace redial::ui
