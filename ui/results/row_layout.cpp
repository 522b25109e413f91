#include "ui/results/row_layout.h"

#include "core/base/text.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QRegularExpression>

namespace redial::ui {
namespace {

/// Each character keeps its place, so that positions still map to bytes.
QString withControlPictures(QString text)
{
    constexpr char16_t FirstPicture = 0x2400;
    for (QChar &c : text) {
        if (c.unicode() < u' ' && c != u'\t')
            c = QChar(FirstPicture + c.unicode());
        else if (c == QChar::LineSeparator || c == QChar::ParagraphSeparator)
            c = QChar::ReplacementCharacter;
    }
    return text;
}

/// In formatted JSON only a string is long enough to run on into another row.
QList<QTextLayout::FormatRange> jsonColoursOf(const QString &text, bool startsInString)
{
    static const QRegularExpression token(
        uR"(("(?:[^"\\]|\\.)*"(?=:))|("(?:[^"\\]|\\.?)*"?)|(-?\d[\w.+-]*)|(true|false|null)|([][{}:,]))"_s);
    const Colors &c = colors();
    const QList<QColor> colourOfGroup{c.text, c.accent, c.success, c.warning, c.lost, c.muted};
    const QString lead = startsInString ? u"\""_s : QString();
    QList<QTextLayout::FormatRange> ranges;
    for (const QRegularExpressionMatch &match : token.globalMatch(lead + text)) {
        const qsizetype start = std::max<qsizetype>(match.capturedStart() - lead.size(), 0);
        QTextCharFormat format;
        format.setForeground(colourOfGroup[match.lastCapturedIndex()]);
        ranges.append(
            {static_cast<int>(start), static_cast<int>(match.capturedEnd() - lead.size() - start), format});
    }
    return ranges;
}

} // namespace

RowLayout::RowLayout(const LargeText::Row &row, bool isFormattedJson)
    : m_row(row), m_text(QString::fromUtf8(row.bytes)), m_layout(withControlPictures(m_text), codeFont())
{
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setTabStopDistance(2 * QFontMetricsF(m_layout.font()).horizontalAdvance(u' '));
    m_layout.setTextOption(option);
    m_layout.setCacheEnabled(true);
    if (isFormattedJson)
        m_layout.setFormats(jsonColoursOf(m_text, !row.startsLine));
    m_layout.beginLayout();
    m_layout.createLine();
    m_layout.endLayout();
}

qreal RowLayout::xOf(qint64 offset) const
{
    return m_layout.lineAt(0).cursorToX(indexOf(offset));
}

qint64 RowLayout::offsetAt(qreal x) const
{
    return offsetOf(m_layout.lineAt(0).xToCursor(x));
}

qint64 RowLayout::offsetBeside(qint64 offset, bool forwards) const
{
    const int index = indexOf(offset);
    return offsetOf(forwards ? m_layout.nextCursorPosition(index) : m_layout.previousCursorPosition(index));
}

std::pair<qint64, qint64> RowLayout::wordAround(qint64 offset) const
{
    const auto isInWord = [this](qsizetype i) {
        return i >= 0 && i < m_text.size() && (m_text[i].isLetterOrNumber() || m_text[i] == u'_');
    };
    qsizetype begin = indexOf(offset);
    qsizetype end = begin;
    while (isInWord(begin - 1))
        --begin;
    while (isInWord(end))
        ++end;
    return {offsetOf(begin), offsetOf(end)};
}

void RowLayout::draw(QPainter &painter, QPointF position, qint64 selectionBegin, qint64 selectionEnd) const
{
    QTextCharFormat selected;
    selected.setBackground(blend(colors().accent, colors().surface, 0.3F));
    const int begin = indexOf(selectionBegin);
    m_layout.draw(&painter, position, {{begin, indexOf(selectionEnd) - begin, selected}});
}

int RowLayout::indexOf(qint64 offset) const
{
    return static_cast<int>(
        QString::fromUtf8(m_row.bytes.left(std::max<qint64>(offset - m_row.offset, 0))).size());
}

qint64 RowLayout::offsetOf(qsizetype index) const
{
    return m_row.offset + m_text.left(index).toUtf8().size();
}

} // namespace redial::ui
