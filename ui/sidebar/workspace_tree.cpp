#include "ui/sidebar/workspace_tree.h"

#include "ui/sidebar/tree_delegate.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QDropEvent>
#include <QPainter>
#include <QSortFilterProxyModel>

namespace redial::ui {

class WorkspaceTree::Filter : public QSortFilterProxyModel
{
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    bool isActive() const { return !m_words.isEmpty(); }

    void setWords(const QStringList &words)
    {
        // One reset is far quicker than a removal for each run of rows.
        beginResetModel();
        m_words = words;
        endResetModel();
        invalidate();
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex &parent) const override
    {
        const QModelIndex index = sourceModel()->index(row, 0, parent);
        return std::ranges::all_of(m_words, [&index](const QString &word) {
            QModelIndex at = index;
            while (at.isValid()
                   && !at.data(TreeModel::SearchRole).toString().contains(word, Qt::CaseInsensitive))
                at = at.parent();
            return at.isValid();
        });
    }

private:
    QStringList m_words;
};

WorkspaceTree::WorkspaceTree(TreeModel &model) : m_model(model), m_filter(new Filter(this))
{
    m_filter->setRecursiveFilteringEnabled(true);
    m_filter->setSourceModel(&model);
    setModel(m_filter);
    setItemDelegate(new TreeDelegate(this));
    setAccessibleName(tr("Requests"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setFrameShape(NoFrame);
    setIndentation(space::Large);
    setDragDropMode(InternalMove);
    setExpandsOnDoubleClick(false);
    viewport()->setAutoFillBackground(false);

    connect(this, &QTreeView::clicked, this, &WorkspaceTree::choose);
    connect(&model, &TreeModel::restructured, this, [this] {
        if (m_filter->isActive())
            expandAll();
        else if (m_revealed && !currentIndex().isValid())
            select(*m_revealed);
    });
}

void WorkspaceTree::setFilter(const QString &text)
{
    m_filter->setWords(text.split(u' ', Qt::SkipEmptyParts));
    if (m_filter->isActive())
        expandAll();
    else if (m_revealed)
        select(*m_revealed);
}

Place WorkspaceTree::currentPlace() const
{
    return placeAt(selectedIndexes().value(0));
}

void WorkspaceTree::reveal(const Place &place)
{
    // The user may since have selected another row, to act on it.
    if (std::exchange(m_revealed, place) != place || !currentIndex().isValid())
        select(place);
}

void WorkspaceTree::select(const Place &place)
{
    const QModelIndex index = m_filter->mapFromSource(m_model.indexOf(place));
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        expand(above);
    setCurrentIndex(index);
    scrollTo(index);
}

void WorkspaceTree::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    // The ring goes round the whole row, and Qt repaints only the cell.
    viewport()->update();
}

void WorkspaceTree::focusInEvent(QFocusEvent *event)
{
    QTreeView::focusInEvent(event);
    if (!currentIndex().isValid())
        selectionModel()->setCurrentIndex(indexAt({}), QItemSelectionModel::NoUpdate);
}

void WorkspaceTree::chooseFirstMatch()
{
    QModelIndex index;
    while (m_filter->hasChildren(index))
        index = m_filter->index(0, 0, index);
    if (index.isValid())
        choose(index);
}

void WorkspaceTree::drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                            const QModelIndex &index) const
{
    painter->save();
    const bool isSelected = selectionModel()->isSelected(index);
    if (isSelected || (hasFocus() && index == currentIndex())) {
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(hasFocus() ? colors().accent : Qt::transparent);
        painter->setBrush(blend(colors().accent, colors().window, isSelected ? 0.14F : 0));
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -space::Tight, -0.5), 5, 5);
    }
    painter->restore();
    QStyleOptionViewItem cell = option;
    cell.rect = visualRect(index);
    drawBranches(painter, option.rect.adjusted(0, 0, cell.rect.left() - option.rect.right(), 0), index);
    itemDelegate()->paint(painter, cell, index);
}

void WorkspaceTree::drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const
{
    constexpr int Size = 12;
    if (model()->hasChildren(index)) {
        paintIcon(*painter, isExpanded(index) ? u"down"_s : u"right"_s,
                  {rect.right() - Size, rect.center().y() - Size / 2 + 1, Size, Size}, colors().muted);
    }
}

void WorkspaceTree::keyPressEvent(QKeyEvent *event)
{
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && currentIndex().isValid())
        choose(currentIndex());
    else
        QTreeView::keyPressEvent(event);
}

void WorkspaceTree::contextMenuEvent(QContextMenuEvent *event)
{
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = byMouse ? indexAt(event->pos()) : currentIndex();
    setCurrentIndex(index);
    emit menuRequested(placeAt(index),
                       byMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(index).center()));
}

void WorkspaceTree::dropEvent(QDropEvent *event)
{
    const Place from = currentPlace();
    Place onto = placeAt(indexAt(event->position().toPoint()));
    if (onto.kind == Place::Kind::Request && dropIndicatorPosition() == BelowItem)
        ++onto.request;
    // The rows follow the files, so the view must move none itself.
    event->setDropAction(Qt::IgnoreAction);
    event->accept();
    stopAutoScroll();
    setState(NoState);
    viewport()->update();
    emit dropped(from, onto);
}

Place WorkspaceTree::placeAt(const QModelIndex &index) const
{
    return m_model.placeOf(m_filter->mapToSource(index));
}

void WorkspaceTree::choose(const QModelIndex &index)
{
    const Place place = placeAt(index);
    if (place.kind == Place::Kind::Folder) {
        setExpanded(index, !isExpanded(index));
        return;
    }
    emit chosen(place);
    // Opening a file shows one of its requests, but commands are still meant for the file.
    if (place.kind == Place::Kind::File)
        select(place);
}

} // namespace redial::ui
