#pragma once

#include "core/exporters/code_export.h"

#include <QTimer>
#include <QWidget>

class QPushButton;

namespace redial::ui {

class CodeEditor;
class TabStrip;
class TextLabel;

/// The request and its policy as a program, in a language of the user's choice.
class CodePanel : public QWidget
{
    Q_OBJECT

public:
    using Source = std::function<Result<CodeRequest, SendProblem>()>;

    explicit CodePanel(Source source);

    /// Writes the code again soon, if it is in view.
    void refresh();

signals:
    void closeWanted();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showCode();

    Source m_source;
    QTimer m_soon;
    QString m_code;
    qint64 m_generation = 0;
    TabStrip *m_languages;
    QPushButton *m_copy;
    TextLabel *m_problem;
    CodeEditor *m_editor;
};

} // namespace redial::ui
