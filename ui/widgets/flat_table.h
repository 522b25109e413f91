#pragma once

#include <QTableView>

namespace redial::ui {

/// A table with no grid or frame, and rows of one height so that any number of them is quick.
class FlatTable : public QTableView
{
    Q_OBJECT

public:
    FlatTable(const QString &name, QAbstractItemModel *model);

protected:
    /// Copy takes the whole row.
    void keyPressEvent(QKeyEvent *event) override;
    /// A cell's tooltip is its text, and stays text.
    bool viewportEvent(QEvent *event) override;
};

/// A table of a form's rows. Each keystroke goes to the model, so there is never an edit left to commit.
/// The model's Qt::AccessibleDescriptionRole is an empty cell's placeholder.
class FormTable : public FlatTable
{
    Q_OBJECT

public:
    FormTable(const QString &name, QAbstractItemModel *model);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    /// From an edit, Tab and Enter go on to the next cell that takes text. Esc puts back what was there.
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;
};

} // namespace redial::ui
