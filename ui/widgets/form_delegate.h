#pragma once

#include <QStyledItemDelegate>

namespace redial::ui {

class FormTable;

/// Paints and edits the cells of a FormTable. A cell's content takes its first line, and a note the rest.
class FormDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    explicit FormDelegate(FormTable &table);

    /// What the cell held when its editor opened.
    static QVariant textBefore(const QWidget &editor);
    int heightOf(const QModelIndex &index) const;
    /// Empty unless a variable is shown at `x`.
    QString variableTipAt(const QModelIndex &index, int x) const;

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override;
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;

private:
    QStyleOptionViewItem firstLineOf(QStyleOptionViewItem option) const;
    /// Gives what is left of the first line.
    QRect paintNote(QPainter &painter, const QRect &cell, const QModelIndex &index) const;

    FormTable &m_table;
};

} // namespace redial::ui
