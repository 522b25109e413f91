#pragma once

#include "ui/theme/colors.h"
#include "ui/widgets/variable_source.h"

#include <QLineEdit>
#include <QPointer>
#include <QTableView>

namespace redial::ui {

class FormDelegate;

/// A table with no grid or frame, and rows of one height so that any number of them is quick.
class FlatTable : public QTableView
{
    Q_OBJECT

public:
    FlatTable(const QString &name, QAbstractItemModel *model);

    /// For a few read-only rows that never scroll.
    void useAsSummary();
    void fitHeightToRows();

    /// What a cell shows, which is also what is copied.
    virtual QString shownText(const QModelIndex &index) const;

protected:
    /// Copy takes the whole row.
    void keyPressEvent(QKeyEvent *event) override;
    /// A cell's tooltip is its text, and stays text.
    bool viewportEvent(QEvent *event) override;
    virtual QString tipAt(const QPoint &point) const;
};

/// A table of a form's rows. Each keystroke goes to the model, so there is never an edit left to commit.
/// The model's Qt::AccessibleDescriptionRole names a cell's editor.
class FormTable : public FlatTable
{
    Q_OBJECT

public:
    /// True masks the cell, except in its editor.
    static constexpr int SecretRole = Qt::UserRole + 1;
    /// A Note. A success stands beside the cell's text, and any other under it.
    static constexpr int NoteRole = Qt::UserRole + 2;
    /// What an empty cell shows, if not its editor's name.
    static constexpr int PlaceholderRole = Qt::UserRole + 3;
    struct Note {
        QString text;
        Tone tone = Tone::Error;
    };

    FormTable(const QString &name, QAbstractItemModel *model);

    VariableSource *variables() const { return m_variables; }
    /// Marks, completes and explains `{{variables}}`. Null ends that.
    void setVariables(VariableSource *source);
    void setRevealed(bool revealed);

    QString shownText(const QModelIndex &index) const override;

signals:
    void editorOpened(QLineEdit *editor, const QModelIndex &index);

protected:
    QString tipAt(const QPoint &point) const override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    /// From an edit, Tab and Enter go on to the next cell that takes text. Esc puts back what was there.
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    bool isMasked(const QModelIndex &index) const;
    void fitRows(int first, int last);

    FormDelegate *m_delegate;
    QPointer<VariableSource> m_variables;
    bool m_revealed = false;
};

} // namespace redial::ui
