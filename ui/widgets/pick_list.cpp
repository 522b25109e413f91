#include "ui/widgets/pick_list.h"

#include "ui/theme/theme.h"

#include <QAbstractItemDelegate>
#include <QPainter>

namespace redial::ui {
namespace {

constexpr int PickDetailRole = Qt::AccessibleDescriptionRole;
constexpr int PickShortcutRole = Qt::UserRole;

class PickDelegate : public QAbstractItemDelegate
{
public:
    using QAbstractItemDelegate::QAbstractItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, option.fontMetrics.height() + space::Medium};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Colors &c = colors();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, c.tint(Tone::Active));
            painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), c.accent);
        } else if (option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(option.rect, c.hover);
        }
        QRect rest = option.rect.adjusted(space::Medium, 0, -space::Medium, 0);
        // Gives the width that the text took, with a gap.
        const auto draw = [&](int role, const QFont &font, const QColor &color, Qt::Alignment side) {
            const QFontMetrics metrics(font);
            const QString line = index.data(role).toString().left(300).simplified();
            const QString text = metrics.elidedText(line, Qt::ElideRight, rest.width());
            painter->setFont(font);
            painter->setPen(color);
            painter->drawText(rest, static_cast<int>(side | Qt::AlignVCenter), text);
            return text.isEmpty() ? 0 : metrics.horizontalAdvance(text) + space::Medium;
        };
        painter->save();
        rest.adjust(0, 0, -draw(PickShortcutRole, smallFont(), c.muted, Qt::AlignRight), 0);
        rest.adjust(draw(Qt::DisplayRole, option.font, c.text, Qt::AlignLeft), 0, 0, 0);
        if (rest.isValid())
            draw(PickDetailRole, smallFont(), c.muted, Qt::AlignLeft);
        painter->restore();
    }
};

} // namespace

class PickList::Model : public QAbstractListModel
{
public:
    using QAbstractListModel::QAbstractListModel;

    const QList<PickItem> &items() const { return m_items; }
    void setItems(QList<PickItem> items)
    {
        beginResetModel();
        m_items = std::move(items);
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_items.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        switch (index.isValid() ? role : -1) {
        case Qt::DisplayRole: return m_items[index.row()].title;
        case PickDetailRole: return m_items[index.row()].detail;
        case PickShortcutRole: return m_items[index.row()].shortcut;
        default: return {};
        }
    }

private:
    QList<PickItem> m_items;
};

PickList::PickList(const QString &name) : m_model(new Model(this))
{
    setAccessibleName(name);
    QListView::setModel(m_model);
    setItemDelegate(new PickDelegate(this));
    setUniformItemSizes(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this, &PickList::pick);
}

void PickList::setItems(QList<PickItem> items)
{
    m_model->setItems(std::move(items));
    setCurrentIndex(m_model->index(0));
    scrollToTop();
}

int PickList::count() const
{
    return m_model->rowCount({});
}

int PickList::heightForRows(int rows) const
{
    return std::min(rows, count()) * sizeHintForRow(0) + 2 * frameWidth();
}

bool PickList::steer(int key)
{
    if (count() == 0)
        return false;
    const int row = currentIndex().row();
    const int page = std::max(1, viewport()->height() / sizeHintForRow(0));
    switch (key) {
    case Qt::Key_Up: setCurrentIndex(m_model->index((row + count() - 1) % count())); break;
    case Qt::Key_Down: setCurrentIndex(m_model->index((row + 1) % count())); break;
    case Qt::Key_PageUp: setCurrentIndex(m_model->index(std::max(row - page, 0))); break;
    case Qt::Key_PageDown: setCurrentIndex(m_model->index(std::min(row + page, count() - 1))); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: pick(currentIndex()); break;
    default: return false;
    }
    return true;
}

void PickList::pick(const QModelIndex &index)
{
    if (index.isValid())
        emit picked(m_model->items().value(index.row()));
}

} // namespace redial::ui
