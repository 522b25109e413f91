#pragma once

#include <QWidget>

class QLineEdit;

namespace redial::ui {

class CodeEditor;

/// Finds text in an editor as it is typed. Hidden until it is opened.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    explicit FindBar(CodeEditor *editor);

    void open();

protected:
    bool event(QEvent *event) override;

private:
    void dismiss();

    CodeEditor *m_editor;
    QLineEdit *m_query;
};

} // namespace redial::ui
