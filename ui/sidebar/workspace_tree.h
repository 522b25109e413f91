#pragma once

#include "ui/documents/tree_model.h"

#include <QTreeView>

namespace redial::ui {

/// The folders, files and requests, filtered. It changes nothing itself.
class WorkspaceTree : public QTreeView
{
    Q_OBJECT

public:
    explicit WorkspaceTree(TreeModel &model);

    /// Shows the rows that have each of the words, in their name, method or URL or in those of a row above.
    void setFilter(const QString &text);
    /// With no row chosen, the workspace's own folder.
    Place currentPlace() const;
    /// Selects its row, and opens nothing.
    void reveal(const Place &place);
    /// Opens the first request that the filter leaves.
    void chooseFirstMatch();

signals:
    void chosen(const redial::ui::Place &place);
    void menuRequested(const redial::ui::Place &place, const QPoint &globalPosition);
    /// Onto a request means before it.
    void dropped(const redial::ui::Place &from, const redial::ui::Place &onto);

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option,
                 const QModelIndex &index) const override;
    void drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void focusInEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    class Filter;

    Place placeAt(const QModelIndex &index) const;
    void select(const Place &place);
    void choose(const QModelIndex &index);

    TreeModel &m_model;
    Filter *m_filter;
    /// To show again when the tree has it, or the filter is cleared.
    std::optional<Place> m_revealed;
};

} // namespace redial::ui
