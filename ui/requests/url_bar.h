#pragma once

#include "core/execution/session.h"

#include <QWidget>

class QAction;
class QComboBox;
class QLineEdit;
class QMenu;
class QPushButton;

namespace redial::ui {

class RequestVariables;

/// Method, URL and Send; and under them the built-in server's script, while the URL names that server.
class UrlBar : public QWidget
{
    Q_OBJECT

public:
    UrlBar(RequestForm &form, RequestVariables &variables, QAction *send, QAction *cancel, QMenu *scenarios);

    void load();
    void setInheritedScript(const QString &script);
    void setRunning(bool running);

    void focusUrl();
    /// Does nothing for a part that is not in the bar.
    void focusProblem(SendProblem::Part part, const Diagnostic &diagnostic);

signals:
    /// Comes before edited().
    void urlEdited();
    void edited();

private:
    void showScript();

    RequestForm &m_form;
    const RequestVariables &m_variables;
    QComboBox *m_method;
    QLineEdit *m_url;
    QPushButton *m_send;
    QLineEdit *m_script;
    QWidget *m_scriptRow;
};

} // namespace redial::ui
