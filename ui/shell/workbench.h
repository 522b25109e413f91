#pragma once

#include "ui/documents/studio.h"
#include "ui/requests/request_page.h"
#include "ui/shell/tab_area.h"

#include <QPointer>
#include <QSplitter>

namespace redial::ui {

class ComparePage;
class EnvironmentSwitcher;
class Importer;
class Sidebar;
class TreeCommands;

/// The sidebar beside the tabs: what opens where, and what happens to tabs when files and folders go.
class Workbench : public QSplitter
{
    Q_OBJECT

public:
    Workbench(Studio &studio, const RequestPage::Actions &actions);
    ~Workbench() override;
    Q_DISABLE_COPY_MOVE(Workbench)

    Studio &studio() const { return m_studio; }
    Sidebar &sidebar() const { return *m_sidebar; }
    TabArea &tabs() const { return *m_tabs; }
    TreeCommands &commands() const { return *m_commands; }
    Importer &importer() const { return *m_importer; }
    EnvironmentSwitcher &environments() const { return *m_environments; }

    /// Null unless the current tab has such a page.
    template <typename Page>
    Page *page() const
    {
        return qobject_cast<Page *>(m_tabs->currentPage());
    }
    /// What the current tab is about; failing that, the open folder or the scratch file.
    Place currentPlace() const;
    /// What a command acts on: the tree's row while the tree has the focus, or else the current place.
    Place commandPlace() const;

    /// Opens a folder, or a file and the workspace that it is in. Empty: whatever was open last.
    void start(const QString &path);
    void openPath(const QString &path);
    /// Empty closes the folder. Unsaved edits to its requests wait there for it to be opened again.
    void openFolder(const QString &root);

    /// Null if it could not be opened.
    RequestPage *open(const Place &place);
    void openDefaults(const Place &place);
    void openEnvironments();
    void openCookies();
    void openHistory();
    void openLab();
    void openSimulation();
    void openLessons();
    ComparePage &openCompare();
    /// The one that was shown last, or else a scratch request.
    RequestPage &showLastRequest();
    void run(const Place &place);

    bool save(const Tab &tab);
    void saveAll();
    void closeTab(const Tab &tab);
    /// False if a tab has edits that would be lost; it then asks, and calls `again` once they are dealt with.
    bool mayLeave(const std::function<void()> &again);
    void rememberTabs();
    /// Brings the tree, the environments and the menus into line with the current tab.
    void followCurrent();
    void showError(const QString &message);

signals:
    /// The current tab, or what can be done in it.
    void stateChanged();

private:
    void connectParts();
    void openScratchSetup(QStringView name, const QByteArray &sample);
    void restoreTabs();
    void openFirstFile();

    QString titleOf(const Tab &tab) const;
    bool isModified(const Tab &tab) const;
    void askToSave(const Tab &tab, const std::function<void()> &then);
    Tab scratchTab() const;

    Studio &m_studio;

    EnvironmentSwitcher *m_environments;
    Sidebar *m_sidebar;
    TabArea *m_tabs;
    TreeCommands *m_commands;
    Importer *m_importer;
    QPointer<RequestPage> m_lastRequest;
    QPointer<Banner> m_saveQuestion;
};

} // namespace redial::ui
