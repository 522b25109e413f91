#pragma once

#include "ui/models/draft.h"

#include <QWidget>

class QAction;
class QComboBox;
class QLineEdit;
class QMenu;
class QPushButton;

namespace redial::ui {

/// Method, URL and Send; and under them the built-in server's script, while the URL names that server.
class UrlBar : public QWidget
{
    Q_OBJECT

public:
    UrlBar(QAction *send, QAction *cancel, QMenu *scenarios);

    void load(const Draft &draft);
    void store(Draft &draft) const;

    QString url() const;
    void setUrl(const QString &url);
    void setRunning(bool running);

    void focusMethod();
    void focusUrl();
    void focusUrl(const Diagnostic &diagnostic);
    void focusScript(const Diagnostic &diagnostic);

signals:
    void changed();
    /// By the user, and not by setUrl().
    void urlEdited();

private:
    QComboBox *m_method;
    QLineEdit *m_url;
    QPushButton *m_send;
    QLineEdit *m_script;
    QWidget *m_scriptRow;
};

} // namespace redial::ui
