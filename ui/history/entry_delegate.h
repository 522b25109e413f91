#pragma once

#include <QStyledItemDelegate>

namespace redial::ui {

/// Paints a row of a HistoryModel on two lines, which leaves most of a page's width to the run.
class EntryDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static int rowHeight();

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override;
};

} // namespace redial::ui
