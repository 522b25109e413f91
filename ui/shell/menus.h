#pragma once

#include "ui/requests/request_page.h"

#include <QUndoGroup>

class QMainWindow;

namespace redial::ui {

class Workbench;

/// Every command of the window, with its key and when it applies.
class Menus : public QObject
{
    Q_OBJECT

public:
    explicit Menus(QMainWindow &window);

    /// Those that pages have buttons for. They do nothing until attach().
    const RequestPage::Actions &pageActions() const { return m_pageActions; }
    void attach(Workbench &workbench);

signals:
    void paletteRequested();

private:
    using Condition = std::function<bool(const Place &)>;

    void addFileMenu();
    void addEditMenu();
    void addRequestMenu();
    void addScenarioMenu();
    void addViewMenu();
    void addHelpMenu();
    QMenu *makeRecentMenu();
    /// A command for the tree's row, or else for the current tab's place.
    QAction *addForPlace(QMenu &menu, const QString &title, const QKeySequence &key, const Condition &applies,
                         const std::function<void(const Place &)> &run);
    void addForRequest(QMenu &menu, const QString &title, const QKeySequence &key,
                       const std::function<void(RequestPage &)> &run);
    /// The same place if it is in the open folder, and otherwise that folder.
    Place inFolder(const Place &place) const;
    void showContextMenu(const Place &place, const QPoint &position);
    void openExample();
    void update();

    QMainWindow &m_window;
    Workbench *m_workbench = nullptr;
    RequestPage::Actions m_pageActions;
    QUndoGroup m_undo;
    QList<std::pair<QAction *, Condition>> m_conditions;
    QList<QAction *> m_contextActions;
    QAction *m_export = nullptr;
    QAction *m_trust = nullptr;
};

} // namespace redial::ui
