#include "ui/sidebar/tree_delegate.h"

#include "ui/documents/tree_model.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/tooltip.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>

namespace redial::ui {
namespace {

constexpr int MarkSize = 14;

Tone toneOfMethod(const QString &method)
{
    if (method == u"GET")
        return Tone::Success;
    if (method == u"POST")
        return Tone::Warning;
    if (method == u"DELETE")
        return Tone::Error;
    return method == u"PUT" || method == u"PATCH" ? Tone::Active : Tone::Neutral;
}

/// Takes its room from the left of `rest`.
void paintMethod(QPainter &painter, QRect &rest, const QString &method)
{
    QFont font = smallFont(QFont::DemiBold);
    font.setPixelSize(QFontInfo(font).pixelSize() - 2);
    painter.setFont(font);
    painter.setPen(colors().of(toneOfMethod(method)));
    painter.drawText(rest, Qt::AlignVCenter, method.size() > 5 ? method.left(3) : method);
    rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance("PATCH") + space::Tight);
}

QRect markAt(int left, const QRect &row)
{
    return {left, row.center().y() - MarkSize / 2 + 1, MarkSize, MarkSize};
}

} // namespace

void TreeDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                         const QModelIndex &index) const
{
    const Colors &c = colors();
    const auto kind = static_cast<Place::Kind>(index.data(TreeModel::KindRole).toInt());
    QRect rest = option.rect.adjusted(2, 0, -space::Small, 0);
    painter->save();
    if (kind == Place::Kind::Request) {
        paintMethod(*painter, rest, index.data(TreeModel::MethodRole).toString());
    } else {
        const QString setup = isSimulationFile(index.data().toString()) ? u"pulse"_s : u"flask"_s;
        const QString file = isSetupFile(index.data().toString()) ? setup : u"file"_s;
        paintIcon(*painter, kind == Place::Kind::Folder ? u"folder"_s : file, markAt(rest.left(), rest),
                  c.muted);
        rest.setLeft(rest.left() + MarkSize + space::Tight + 2);
    }
    if (index.data(TreeModel::BrokenRole).toBool()) {
        rest.setRight(rest.right() - MarkSize);
        paintIcon(*painter, "warning", markAt(rest.right() + 2, rest), c.error);
    }
    if (index.data(TreeModel::ModifiedRole).toBool()) {
        rest.setRight(rest.right() - MarkSize);
        paintIcon(*painter, "dot", markAt(rest.right() + 2, rest), c.accent);
    }
    painter->setFont(option.font);
    painter->setPen(c.text);
    painter->drawText(
        rest, Qt::AlignVCenter | Qt::TextSingleLine,
        option.fontMetrics.elidedText(index.data().toString().left(200), Qt::ElideRight, rest.width()));
    painter->restore();
}

QSize TreeDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const
{
    return {0, option.fontMetrics.height() + space::Small + 2};
}

bool TreeDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view,
                             const QStyleOptionViewItem & /*option*/, const QModelIndex &index)
{
    showPlainToolTip(event->globalPos(), excerpt(index.data().toString(), 200), view);
    return true;
}

} // namespace redial::ui
