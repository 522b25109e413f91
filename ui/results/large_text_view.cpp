#include "ui/results/large_text_view.h"

#include "core/base/off_thread.h"
#include "core/base/text.h"
#include "ui/models/body_rendering.h"
#include "ui/results/row_layout.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace redial::ui {

LargeTextView::LargeTextView(const QString &name)
{
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setFont(codeFont());
    viewport()->setCursor(Qt::IBeamCursor);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("&Copy"), QKeySequence::Copy, this, &LargeTextView::copySelection);
    addAction(tr("Select &all"), QKeySequence::SelectAll, this, [this] {
        m_anchor = 0;
        m_caret = m_text ? m_text->size() : 0;
        viewport()->update();
    });
    for (QAction *action : actions())
        action->setShortcutContext(Qt::WidgetShortcut);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &LargeTextView::fitScrollBars);
}

void LargeTextView::setText(std::shared_ptr<const LargeText> text, bool isFormattedJson)
{
    if (text != m_text) {
        m_text = std::move(text);
        m_anchor = m_caret = 0;
        verticalScrollBar()->setValue(0);
        horizontalScrollBar()->setValue(0);
    }
    m_isFormattedJson = isFormattedJson;
    fitScrollBars();
    viewport()->update();
}

QList<LargeText::Row> LargeTextView::rowsInView() const
{
    return m_text ? m_text->rows(verticalScrollBar()->value(), rowsPerPage() + 1) : QList<LargeText::Row>();
}

void LargeTextView::select(qint64 anchor, qint64 caret)
{
    m_anchor = anchor;
    m_caret = caret;
    // The text may have grown since the view last heard.
    fitScrollBars();
    const auto number = static_cast<int>(m_text->rowAt(caret));
    QScrollBar &vertical = *verticalScrollBar();
    const int nearest = std::clamp(vertical.value(), number - rowsPerPage() + 1, number);
    const bool far = std::abs(nearest - vertical.value()) > rowsPerPage();
    vertical.setValue(far ? number - rowsPerPage() / 2 : nearest);

    const LargeText::Row current = row(number);
    const int x = qRound(RowLayout(current, false).xOf(caret));
    QScrollBar &horizontal = *horizontalScrollBar();
    horizontal.setValue(std::clamp(horizontal.value(), x - horizontal.pageStep(), x));
    setAccessibleDescription(
        tr("Line %1: %2").arg(groupedNumber(current.line), QString::fromUtf8(current.bytes)));
    viewport()->update();
}

void LargeTextView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colors().surface);
    QRect margin(0, 0, marginWidth(), rowHeight());
    const qint64 caretRow = m_text && hasFocus() ? m_text->rowAt(m_caret) : -1;
    qint64 number = verticalScrollBar()->value();
    for (const LargeText::Row &shown : rowsInView()) {
        const RowLayout layout(shown, m_isFormattedJson);
        painter.setPen(colors().text);
        layout.draw(painter, QPointF(textLeft(), margin.top() + 1), selectionBegin(), selectionEnd());
        if (number++ == caretRow)
            painter.fillRect(QRectF(textLeft() + layout.xOf(m_caret), margin.top(), 1, rowHeight()),
                             colors().text);
        painter.fillRect(margin, colors().surface);
        painter.setPen(colors().muted);
        if (shown.startsLine) {
            painter.drawText(margin.adjusted(0, 0, -space::Medium, 0), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(shown.line));
        }
        margin.translate(0, rowHeight());
    }
}

void LargeTextView::resizeEvent(QResizeEvent * /*event*/)
{
    fitScrollBars();
}

void LargeTextView::keyPressEvent(QKeyEvent *event)
{
    if (const std::optional<qint64> caret = m_text ? caretAfter(*event) : std::nullopt)
        select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : *caret, *caret);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LargeTextView::mousePressEvent(QMouseEvent *event)
{
    if (!m_text || event->button() != Qt::LeftButton)
        return;
    const qint64 caret = offsetUnder(*event);
    select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : caret, caret);
}

void LargeTextView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_text && event->buttons().testFlag(Qt::LeftButton))
        select(m_anchor, offsetUnder(*event));
}

void LargeTextView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (!m_text)
        return;
    const auto [begin, end] = RowLayout(rowUnder(*event), false).wordAround(offsetUnder(*event));
    select(begin, end);
}

int LargeTextView::rowHeight() const
{
    return fontMetrics().height() + 2;
}

int LargeTextView::rowsPerPage() const
{
    return std::max(viewport()->height() / rowHeight(), 1);
}

int LargeTextView::marginWidth() const
{
    return fontMetrics().horizontalAdvance(QString::number(m_text ? m_text->lineCount() : 0).fill(u'0'))
           + 2 * space::Medium;
}

int LargeTextView::textLeft() const
{
    return marginWidth() - horizontalScrollBar()->value();
}

void LargeTextView::fitScrollBars()
{
    const auto rows = static_cast<int>(m_text ? m_text->rowCount() : 0);
    verticalScrollBar()->setRange(0, std::max(rows - rowsPerPage(), 0));
    verticalScrollBar()->setPageStep(rowsPerPage());

    // A row is at its widest when it is all tabs, but few are, so only those in view are measured.
    int widest = fontMetrics().horizontalAdvance(QString(LargeText::LongestRow, u'0'));
    for (const LargeText::Row &shown : rowsInView()) {
        if (shown.bytes.contains('\t'))
            widest = std::max(widest, qRound(RowLayout(shown, false).xOf(shown.end())));
    }
    const int room = std::max(viewport()->width() - marginWidth() - space::Large, 1);
    horizontalScrollBar()->setRange(0, std::max(widest - room, 0));
    horizontalScrollBar()->setPageStep(room);
    horizontalScrollBar()->setSingleStep(space::Large);
}

LargeText::Row LargeTextView::row(qint64 number) const
{
    return m_text->rows(std::max<qint64>(std::min(number, m_text->rowCount() - 1), 0), 1).value(0);
}

LargeText::Row LargeTextView::rowUnder(const QMouseEvent &event) const
{
    return row(static_cast<qint64>(verticalScrollBar()->value())
               + qFloor(event.position().y() / rowHeight()));
}

qint64 LargeTextView::offsetUnder(const QMouseEvent &event) const
{
    return RowLayout(rowUnder(event), false).offsetAt(event.position().x() - textLeft());
}

std::optional<qint64> LargeTextView::caretAfter(const QKeyEvent &event) const
{
    const qint64 number = m_text->rowAt(m_caret);
    const LargeText::Row current = row(number);
    const RowLayout layout(current, false);
    // Where a line runs on, a row's end is the next row's start, so the caret stops short of it.
    const auto within = [this](qint64 rowNumber, qreal x) {
        const LargeText::Row target = row(rowNumber);
        const RowLayout targetLayout(target, false);
        const qint64 offset = targetLayout.offsetAt(x);
        return m_text->rowAt(offset) > m_text->rowAt(target.offset) ? targetLayout.offsetBeside(offset, false)
                                                                    : offset;
    };
    const qreal x = layout.xOf(m_caret);
    const qreal rowEnd = std::numeric_limits<short>::max();
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    switch (event.key()) {
    case Qt::Key_Up: return within(number - 1, x);
    case Qt::Key_Down: return within(number + 1, x);
    case Qt::Key_PageUp: return within(number - rowsPerPage(), x);
    case Qt::Key_PageDown: return within(number + rowsPerPage(), x);
    case Qt::Key_Home: return control ? 0 : current.offset;
    case Qt::Key_End: return control ? m_text->size() : within(number, rowEnd);
    case Qt::Key_Left:
        return m_caret > current.offset || number == 0 ? layout.offsetBeside(m_caret, false)
                                                       : within(number - 1, rowEnd);
    case Qt::Key_Right:
        return m_caret < current.end() ? layout.offsetBeside(m_caret, true)
                                       : std::max(row(number + 1).offset, m_caret);
    default: return std::nullopt;
    }
}

void LargeTextView::copySelection()
{
    const qint64 count = selectionEnd() - selectionBegin();
    if (count > LargestCopiedText) {
        emit failed(tr("Only text of up to %1 can be copied; select less, or save the body")
                        .arg(describeSize(LargestCopiedText)));
    } else if (count > 0) {
        runOffThread(
            this,
            [text = m_text, begin = selectionBegin(), count] {
                return QString::fromUtf8(text->read(begin, count));
            },
            [](const QString &selected) { QGuiApplication::clipboard()->setText(selected); });
    }
}

} // namespace redial::ui
