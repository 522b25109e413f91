#pragma once

#include "core/execution/session.h"

#include <QWidget>

class QAction;
class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QPushButton;
class QToolButton;

namespace redial::ui {

class RequestVariables;

/// The window's, shared by all its pages.
struct SendActions {
    QAction *send;
    QAction *cancel;
    QAction *sendThroughLab;
    QMenu *scenarios;
    QAction *showCode;
};

/// Method, URL and Send; and under them the built-in server's script, while the request has to do with that
/// server.
class UrlBar : public QWidget
{
    Q_OBJECT

public:
    UrlBar(RequestForm &form, RequestVariables &variables, const SendActions &actions);

    void load();
    void setInheritedScript(const QString &script);
    void setRunning(bool running);
    /// Under Send. Empty: none.
    void setCaution(const QString &caution);
    /// Shows the script that a send through the lab plays, even if the request has none of its own.
    void setDetourShown(bool shown);

    void focusUrl();
    /// Does nothing for a part that is not in the bar.
    void focusProblem(SendProblem::Part part, const Diagnostic &diagnostic);

signals:
    /// Comes before edited().
    void urlEdited();
    void edited();
    /// The URL is as it was before.
    void curlPasted(const QString &script);

private:
    void takeUrl(const QString &text);
    void showScript();

    RequestForm &m_form;
    const RequestVariables &m_variables;
    QComboBox *m_method;
    QLineEdit *m_url;
    QPushButton *m_send;
    QLineEdit *m_script;
    QWidget *m_scriptRow;
    QToolButton *m_detour;
    QPushButton *m_scenarios;
    QPushButton *m_sendThrough;
    QLabel *m_caption;
    QLabel *m_caution;
    QWidget *m_cautionRow;
    QString m_inheritedScript;
    bool m_showsDetour = false;
};

} // namespace redial::ui
