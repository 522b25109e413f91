#include "ui/history/entry_delegate.h"

#include "ui/history/entry_text.h"
#include "ui/history/history_model.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace redial::ui {
namespace {

/// Of how the run ended, and not of its status: a 200 can fail its checks, and a 404 can be expected.
std::pair<QString, Tone> markOf(StopReason stop)
{
    if (stop == StopReason::Success)
        return {"succeeded", Tone::Success};
    if (stop == StopReason::Cancelled)
        return {"stopped", Tone::Neutral};
    return {"failed", Tone::Error};
}

/// Paints at one end of the line, and takes that room from it.
void paintAtEnd(QPainter &painter, QRect &line, Qt::Alignment end, const QString &text, const QFont &font,
                const QColor &color)
{
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text, Qt::ElideMiddle, line.width());
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(line, (end | Qt::AlignVCenter).toInt() | Qt::TextSingleLine, shown);
    const int taken = metrics.horizontalAdvance(shown) + space::Small;
    line.adjust(end == Qt::AlignLeft ? taken : 0, 0, end == Qt::AlignLeft ? 0 : -taken, 0);
}

} // namespace

int EntryDelegate::rowHeight()
{
    return 2 * QFontMetrics(strongFont()).height() + space::Large;
}

void EntryDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const HistoryEntry &entry = static_cast<const HistoryModel *>(index.model())->entryAt(index.row());
    const auto [mark, tone] = markOf(entry.stop);
    const Colors &c = colors();

    constexpr int MarkSize = 16;
    const QRect cell = option.rect.marginsRemoved({space::Medium, space::Small, space::Medium, space::Small});
    QRect top = cell.adjusted(MarkSize + space::Small, 0, 0, -cell.height() / 2);
    QRect bottom = top.translated(0, top.height());
    const QFont label = smallFont(QFont::DemiBold);

    painter->save();
    paintIcon(*painter, mark, {cell.x(), top.center().y() - MarkSize / 2 + 1, MarkSize, MarkSize},
              c.of(tone));
    paintAtEnd(*painter, top, Qt::AlignRight, entry.outcome, label, c.of(tone));
    paintAtEnd(*painter, top, Qt::AlignLeft, entry.method, label, c.muted);
    paintAtEnd(*painter, top, Qt::AlignLeft, titleOf(entry), option.font, c.text);
    paintAtEnd(*painter, bottom, Qt::AlignRight, briefMoment(entry.when), smallFont(), c.muted);
    paintAtEnd(*painter, bottom, Qt::AlignLeft, describeEffort(entry), smallFont(), c.muted);
    painter->restore();
}

void EntryDelegate::initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    option->text.clear();
}

} // namespace redial::ui
