#pragma once

#include "ui/widgets/code_editor.h"

class QLineEdit;

namespace redial::ui {

class TextLabel;

/// Finds text in an editor as it is typed. Hidden until it is opened.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    explicit FindBar(CodeEditor *editor);

    void open();
    /// While another view stands in for the editor, searches go out as searchWanted(). Null ends that.
    void searchElsewhere(QWidget *view) { m_elsewhere = view; }
    void showFound(bool found);

signals:
    void searchWanted(const QString &text, redial::ui::CodeEditor::Search search);

protected:
    bool event(QEvent *event) override;

private:
    void dismiss();

    CodeEditor *m_editor;
    QLineEdit *m_query;
    TextLabel *m_missing = nullptr;
    QWidget *m_elsewhere = nullptr;
};

} // namespace redial::ui
