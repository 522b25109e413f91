#include "ui/models/body_rendering.h"

#include "core/base/text.h"
#include "core/json/json_format.h"

#include <QRegularExpression>
#include <QThreadPool>

namespace redial::ui {
namespace {

/// A longer body is taken for text, or for JSON, if this much of it is.
constexpr qint64 JudgedBodyStart = 1 << 20;

/// A secret's bytes are starred where they stand, so that offsets stay true.
QByteArray hexDump(QByteArray bytes, const QList<Secrets::Span> &hidden)
{
    constexpr qsizetype PerLine = 8;
    QByteArray hex = bytes.toHex(' ') + ' ';
    for (const Secrets::Span span : hidden) {
        for (qsizetype i = span.begin; i < span.end; ++i)
            bytes[i] = hex[3 * i] = hex[3 * i + 1] = '*';
    }
    std::ranges::replace_if(bytes, [](char c) { return c < ' ' || c > '~'; }, '.');
    QByteArray dump;
    for (qsizetype offset = 0; offset < bytes.size(); offset += PerLine) {
        dump += QByteArray::number(offset, 16).rightJustified(6, '0') + "  "
                + hex.mid(3 * offset, 3 * PerLine).leftJustified(3 * PerLine) + ' '
                + bytes.mid(offset, PerLine) + '\n';
    }
    return dump;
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

Secrets::Ending endingAfter(qint64 shown, const BodyQuery &query)
{
    const bool whole = query.state == BodyState::Whole && shown >= query.response.body->size();
    return whole ? Secrets::Ending::Whole : Secrets::Ending::CutShort;
}

TextSource maskedText(TextSource source, const Secrets &hidden, Secrets::Ending ending)
{
    return [source = std::move(source), filter = SecretFilter(hidden), ending,
            ended = false]() mutable -> std::optional<QByteArray> {
        if (ended)
            return std::nullopt;
        const std::optional<QByteArray> piece = source();
        ended = !piece;
        return piece ? filter.feed(*piece) : filter.finish(ending);
    };
}

TextSource indentedText(TextSource source)
{
    return [source = std::move(source), indenter = JsonIndenter()]() mutable {
        const std::optional<QByteArray> piece = source();
        return piece ? std::optional(indenter.feed(*piece)) : std::nullopt;
    };
}

/// To remove a large file takes long enough to be seen, so the GUI thread never does.
std::shared_ptr<LargeText> makeLargeText()
{
    return {new LargeText,
            [](LargeText *text) { QThreadPool::globalInstance()->start([text] { delete text; }); }};
}

} // namespace

const RenderedBody &BodyRenderer::step()
{
    if (!m_source)
        begin();
    const qint64 goal = m_largeText ? m_largeText->size() + 4 * LargestEditorText : 1;
    while (!m_rendered.isComplete && (!m_largeText || m_largeText->size() < goal)) {
        const std::optional<QByteArray> piece = m_source();
        keep(piece.value_or(QByteArray()), !piece);
    }
    if (breakLongLines(m_rendered.text))
        m_rendered.note += u"Long lines are broken for display."_s;
    return m_rendered;
}

void BodyRenderer::begin()
{
    if (m_query.mode == BodyMode::Hex) {
        beginWithHex();
    } else if (beginWithMatches() || beginWithImage()) {
        return;
    } else if (isText(m_query.response, JudgedBodyStart)) {
        beginWithText();
    } else {
        m_rendered.note = u"Not text, so shown as hex. "_s;
        beginWithHex();
    }
}

bool BodyRenderer::beginWithImage()
{
    // An SVG can name local files for its renderer to read, so it is shown as the text that it is.
    static const QRegularExpression bitmap(u"^image/(png|jpeg|gif|bmp|webp)"_s);
    const QString format = bitmap.match(contentTypeOf(m_query.response)).captured(1);
    const BodyStore &body = *m_query.response.body;
    if (format.isEmpty() || m_query.mode != BodyMode::Pretty || m_query.state == BodyState::Arriving
        || body.size() > LargestShownImage)
        return false;
    const QImage image = QImage::fromData(body.readAll(), format.toLatin1().constData());
    if (image.isNull())
        return false;
    constexpr int LargestSide = 2048;
    const bool huge = std::max(image.width(), image.height()) > LargestSide;
    m_rendered.image = huge ? image.scaled(LargestSide, LargestSide, Qt::KeepAspectRatio) : image;
    m_rendered.note = u"%1 × %2 pixels"_s.arg(image.width()).arg(image.height());
    return true;
}

void BodyRenderer::beginWithHex()
{
    const QByteArray bytes = m_query.response.body->read(0, LargestShownHex);
    m_rendered.note += partNote(LargestShownHex, m_query.response.body->size());
    keep(hexDump(bytes, m_query.hidden.spansIn(bytes, endingAfter(bytes.size(), m_query))), true);
}

bool BodyRenderer::beginWithMatches()
{
    if (!m_query.filtered)
        return false;
    const Result<FilteredBody::Matches> matches = m_query.filtered->select(m_query.path);
    if (!matches) {
        m_rendered.filterProblem = m_query.response.body->size() > 0 ? matches.error().message : QString();
        return false;
    }
    m_rendered.matches = matches->count;
    m_rendered.isJson = true;
    m_rendered.isFormatted = m_query.mode == BodyMode::Pretty;
    read(matches->text, Secrets::Ending::Whole);
    return true;
}

void BodyRenderer::beginWithText()
{
    const Response &response = m_query.response;
    const bool arriving = m_query.state == BodyState::Arriving;
    const qint64 size = response.body->size();
    const qint64 shown = std::min(size, arriving ? LargestShownHex : LargestShownText);
    m_rendered.note = partNote(shown, size);
    m_rendered.isJson = contentTypeOf(response).contains(u"json");
    if (m_query.mode == BodyMode::Pretty && !arriving) {
        const QByteArray start = allOf(textOf(response, JudgedBodyStart));
        m_rendered.isFormatted = size > JudgedBodyStart ? startsAsJson(start) : isJson(start);
        if (m_rendered.isJson && !m_rendered.isFormatted)
            m_rendered.note += u"Not valid JSON, so not formatted. "_s;
        m_rendered.isJson |= m_rendered.isFormatted;
    }
    read(textOf(response, shown), endingAfter(shown, m_query));
}

void BodyRenderer::read(TextSource source, Secrets::Ending ending)
{
    // Masking comes first, since indenting could part a secret.
    m_source =
        m_query.hidden.isEmpty() ? std::move(source) : maskedText(std::move(source), m_query.hidden, ending);
    if (m_rendered.isFormatted)
        m_source = indentedText(std::move(m_source));
    m_rendered.isComplete = false;
}

void BodyRenderer::keep(const QByteArray &piece, bool isLast)
{
    m_rendered.isComplete = isLast;
    m_rendered.text += piece;
    if (!m_largeText && m_rendered.text.size() <= LargestEditorText)
        return;
    if (!m_largeText)
        m_rendered.largeText = m_largeText = makeLargeText();
    if (m_largeText->size() + m_rendered.text.size() > LargestShownText) {
        m_rendered.text.clear();
        m_rendered.note = partNote(LargestShownText, LargestShownText + 1);
        m_rendered.isComplete = true;
    }
    if (const auto problem = m_largeText->append(std::exchange(m_rendered.text, {}), m_rendered.isComplete)) {
        m_rendered.note = u"Not all of it is shown: %1."_s.arg(*problem);
        m_rendered.isComplete = true;
    }
}

Result<QString> textToCopy(const BodyQuery &query)
{
    const Diagnostic refusal{
        u"Only text of up to %1 can be copied; save this body"_s.arg(describeSize(LargestCopiedText))};
    TextSource source = textOf(query.response, query.response.body->size());
    if (query.filtered) {
        const Result<FilteredBody::Matches> matches = query.filtered->select(query.path);
        if (!matches)
            return std::unexpected(matches.error());
        source = query.mode == BodyMode::Pretty ? indentedText(matches->text) : matches->text;
    } else if (!isText(query.response, JudgedBodyStart)) {
        return std::unexpected(refusal);
    }
    QByteArray text;
    while (const std::optional<QByteArray> piece = source()) {
        if (text.append(*piece).size() > LargestCopiedText)
            return std::unexpected(refusal);
    }
    return QString::fromUtf8(text);
}

} // namespace redial::ui
