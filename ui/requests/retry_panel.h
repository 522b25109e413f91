#pragma once

#include "ui/pages/document_page.h"

class QMenu;
class QToolButton;

namespace redial::ui {

class PolicyEditor;
class RequestVariables;
class TextLabel;

/// The policy that applies, and where it comes from. To edit one that is inherited makes it the form's own.
class RetryPanel : public QWidget
{
    Q_OBJECT

public:
    RetryPanel(QString &retry, Workspace &workspace, const RequestVariables &variables);

    void load();
    void setInheritance(const PageInheritance &inheritance);
    PolicyEditor &editor() const { return *m_editor; }

    /// Folded, it is one line.
    void setFolded(bool folded);
    bool isFolded() const;

signals:
    void edited();
    /// With saved names and variables resolved.
    void compareWanted(const QString &policy);

private:
    QString inheritedText() const;
    void choose(const QString &retry);
    void fillMenu();
    void askToSave();
    QString savePolicy(const QString &name);
    void showOrigin();

    QString &m_retry;
    Workspace &m_workspace;
    PageInheritance m_inheritance;
    bool m_loading = false;

    QToolButton *m_fold;
    TextLabel *m_origin;
    QMenu *m_menu;
    PolicyEditor *m_editor;
    QWidget *m_body;
};

} // namespace redial::ui
