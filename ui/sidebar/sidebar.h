#pragma once

#include "ui/documents/studio.h"

#include <QWidget>

class QBoxLayout;
class QLineEdit;
class QMenu;
class QToolButton;

namespace redial::ui {

class TextLabel;
class TreeModel;
class WorkspaceTree;

/// The workspace's name, its tree with a filter, and the ways to the pages that are not files.
class Sidebar : public QWidget
{
    Q_OBJECT

public:
    explicit Sidebar(Studio &studio);

    WorkspaceTree &tree() const { return *m_tree; }
    void setMenus(QMenu *folders, QMenu *additions);
    /// Offered while no folder is open.
    void addStart(QAction *action);
    void addTool(QAction *action);
    void focusFilter();

private:
    void showWorkspace();
    void showHint();

    Studio &m_studio;
    TreeModel *m_model;
    WorkspaceTree *m_tree;
    QToolButton *m_name;
    QToolButton *m_add;
    QLineEdit *m_filter;
    TextLabel *m_hint;
    QWidget *m_starts;
    QBoxLayout *m_tools;
};

} // namespace redial::ui
