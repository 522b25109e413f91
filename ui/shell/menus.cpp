#include "ui/shell/menus.h"

#include "core/auth/token_store.h"
#include "ui/batch/batch_page.h"
#include "ui/compare/compare_page.h"
#include "ui/documents/samples.h"
#include "ui/history/history_page.h"
#include "ui/lab/lab_page.h"
#include "ui/playback/simulation_charts.h"
#include "ui/results/run_view.h"
#include "ui/shell/importer.h"
#include "ui/shell/workbench.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/sidebar/workspace_tree.h"
#include "ui/simulate/simulate_page.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/file_dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenuBar>

namespace redial::ui {
namespace {

bool anywhere(const Place & /*place*/)
{
    return true;
}

bool isRequestPlace(const Place &place)
{
    return place.kind == Place::Kind::Request;
}

/// The workspace's own folder and the scratch file stay where they are.
bool canBeMoved(const Place &place)
{
    return isRequestPlace(place) || (!place.workspace->isScratch() && place.path != place.workspace->root());
}

} // namespace

Menus::Menus(QMainWindow &window)
    : QObject(&window), m_window(window),
      m_pageActions{new QAction(tr("&Send"), this), new QAction(tr("&Cancel"), this),
                    new QAction(tr("Send &through the lab"), this), new QMenu(tr("&Scenarios"), &window),
                    new QAction(tr("Show as co&de"), this)}
{
}

void Menus::attach(Workbench &workbench)
{
    m_workbench = &workbench;
    addFileMenu();
    addEditMenu();
    addRequestMenu();
    addScenarioMenu();
    addViewMenu();
    addHelpMenu();
    const WorkspaceTree &tree = workbench.sidebar().tree();
    connect(&tree, &WorkspaceTree::menuRequested, this, &Menus::showContextMenu);
    connect(tree.selectionModel(), &QItemSelectionModel::selectionChanged, &workbench,
            &Workbench::stateChanged);
    connect(qApp, &QApplication::focusChanged, &workbench, &Workbench::stateChanged);
    connect(&workbench, &Workbench::stateChanged, this, &Menus::update);
}

void Menus::addFileMenu()
{
    Workbench &bench = *m_workbench;
    TreeCommands &commands = bench.commands();
    QMenu &menu = *m_window.menuBar()->addMenu(tr("&File"));
    const auto hasFolder = [&bench](const Place & /*place*/) { return bench.studio().folder() != nullptr; };
    auto *additions = new QMenu(&m_window);
    additions->addActions(
        {addForPlace(menu, tr("&New request"), QKeySequence::New, anywhere,
                     [&commands](const Place &place) { commands.newRequest(place); }),
         addForPlace(menu, tr("New &file…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, hasFolder,
                     [this, &commands](const Place &place) { commands.newFile(inFolder(place)); }),
         addForPlace(menu, tr("New fol&der…"), {}, hasFolder,
                     [this, &commands](const Place &place) { commands.newFolder(inFolder(place)); }),
         addForPlace(menu, tr("New &lab set-up…"), {}, hasFolder, [this, &commands](const Place &place) {
             commands.newSetup(inFolder(place), "script = 503, 200\n");
         })});
    m_contextActions += additions->actions() << menu.addSeparator();
    additions->addAction(menu.addAction(tr("New scra&tch request"), Qt::CTRL | Qt::Key_T, this, [&bench] {
        bench.commands().newRequest(
            {&bench.studio().scratch(), Place::Kind::File, bench.studio().scratchDocument()->path()});
    }));

    const auto openPath = [&bench](const QString &path) { bench.openPath(path); };
    auto *folders = new QMenu(&m_window);
    QAction *openFolder = menu.addAction(tr("&Open a folder…"), QKeySequence::Open, this, [this, openPath] {
        chooseFolder(&m_window, tr("Open a folder"), openPath);
    });
    menu.addAction(tr("Open a f&ile…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                   [this, openPath] { chooseFileToOpen(&m_window, tr("Open a .http file"), openPath); });
    folders->addActions({openFolder, menu.addMenu(makeRecentMenu())});
    QAction *example = menu.addAction(tr("Open the e&xample"), this, &Menus::openExample);
    m_trust = addForPlace(menu, tr("Trust this folder"), {}, hasFolder, [&bench](const Place & /*place*/) {
        bench.studio().folder()->setTrusted(!bench.studio().folder()->isTrusted());
    });
    m_trust->setCheckable(true);
    connect(&menu, &QMenu::aboutToShow, this, &Menus::update);
    folders->addActions({example, addForPlace(menu, tr("Close the folder"), {}, hasFolder,
                                              [&bench](const Place & /*place*/) { bench.openFolder({}); })});
    bench.sidebar().setMenus(folders, additions);
    bench.sidebar().addStart(openFolder);
    bench.sidebar().addStart(example);
    menu.addSeparator();
    bench.sidebar().addStart(
        menu.addAction(tr("I&mport…"), Qt::CTRL | Qt::Key_I, &bench.importer(), &Importer::chooseFile));
    menu.addAction(tr("Import from the clip&board"), this,
                   [&bench] { bench.importer().importText(QGuiApplication::clipboard()->text()); });

    menu.addSeparator();
    menu.addAction(tr("&Save"), QKeySequence::Save, this,
                   [&bench] { bench.save(bench.tabs().current().value_or(Tab())); });
    menu.addAction(tr("Save &all"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [&bench] { bench.saveAll(); });
    m_export = menu.addAction(tr("&Export"));
    menu.addSeparator();
    menu.addAction(tr("&Close the tab"), Qt::CTRL | Qt::Key_W, this,
                   [&bench] { bench.closeTab(bench.tabs().current().value_or(Tab())); });
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &m_window, &QWidget::close);
}

void Menus::addEditMenu()
{
    Workbench &bench = *m_workbench;
    TreeCommands &commands = bench.commands();
    QMenu &menu = *m_window.menuBar()->addMenu(tr("&Edit"));
    QAction *undo = m_undo.createUndoAction(this, tr("&Undo"));
    QAction *redo = m_undo.createRedoAction(this, tr("&Redo"));
    undo->setShortcut(Qt::CTRL | Qt::Key_Z);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();

    const auto does = [&commands](void (TreeCommands::*command)(const Place &)) {
        return std::bind_front(command, &commands);
    };
    const auto shift = [&commands](qsizetype distance) {
        return [&commands, distance](const Place &place) {
            commands.move(place, {place.workspace, place.kind, place.path, place.request + distance});
        };
    };
    const auto canBeCopied = [](const Place &place) {
        return canBeMoved(place) && place.kind != Place::Kind::Folder;
    };
    const auto canGoElsewhere = [&bench](const Place &place) {
        return bench.studio().folder() && canBeMoved(place);
    };
    addForPlace(menu, tr("Re&name…"), Qt::Key_F2, canBeMoved, does(&TreeCommands::rename));
    addForPlace(menu, tr("Du&plicate"), Qt::CTRL | Qt::Key_D, canBeCopied, does(&TreeCommands::duplicate));
    addForPlace(menu, tr("&Move to…"), {}, canGoElsewhere, does(&TreeCommands::askWhereToMove));
    addForPlace(menu, tr("Move up"), Qt::ALT | Qt::SHIFT | Qt::Key_Up, isRequestPlace, shift(-1));
    addForPlace(menu, tr("Move down"), Qt::ALT | Qt::SHIFT | Qt::Key_Down, isRequestPlace, shift(2));
    QAction *remove = addForPlace(menu, tr("&Delete"), {}, canBeMoved, does(&TreeCommands::remove));
    // Anywhere but in the tree, that key is for text.
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    remove->setAutoRepeat(false);
    bench.sidebar().tree().addAction(remove);
    menu.addSeparator();
    addForPlace(menu, tr("Defaults of the file…"), {}, &Place::holdsRequests,
                [&bench](const Place &place) { bench.openDefaults(place); });
    addForPlace(menu, tr("Defaults of the folder…"), {}, anywhere, [&bench](const Place &place) {
        bench.openDefaults({place.workspace, Place::Kind::Folder, place.folder()});
    });
    m_contextActions += menu.actions().mid(3);
    addForPlace(menu, tr("Defaults of the workspace…"), {}, anywhere, [&bench](const Place &place) {
        bench.openDefaults({place.workspace, Place::Kind::Folder, place.workspace->root()});
    });
}

void Menus::addRequestMenu()
{
    Workbench &bench = *m_workbench;
    QMenu &menu = *m_window.menuBar()->addMenu(tr("&Request"));
    QAction *send = m_pageActions.send;
    send->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    send->setAutoRepeat(false);
    m_pageActions.cancel->setShortcut(Qt::Key_Escape);
    QAction *throughLab = m_pageActions.sendThroughLab;
    throughLab->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
    throughLab->setAutoRepeat(false);
    menu.addActions({send, throughLab, m_pageActions.cancel});
    connect(send, &QAction::triggered, this, [&bench] {
        if (auto *lab = bench.page<LabPage>())
            lab->start();
        else
            bench.page<RequestPage>()->send();
    });
    connect(throughLab, &QAction::triggered, this,
            [&bench] { bench.page<RequestPage>()->send(Session::Way::ThroughLab); });
    connect(m_pageActions.cancel, &QAction::triggered, this, [&bench] {
        if (auto *batch = bench.page<BatchPage>())
            batch->cancel();
        else
            bench.page<RequestPage>()->controller().cancel();
    });
    addForRequest(menu, tr("&Retry now"), Qt::CTRL | Qt::Key_R,
                  [](RequestPage &page) { page.runView().retryNowAction()->trigger(); });
    menu.addSeparator();
    QAction *file = addForPlace(menu, tr("Run the fi&le"), Qt::Key_F5, &Place::holdsRequests,
                                [&bench](const Place &place) { bench.run(place); });
    QAction *folder = addForPlace(
        menu, tr("Run the f&older"), Qt::SHIFT | Qt::Key_F5,
        [](const Place &place) { return !place.workspace->isScratch(); },
        [&bench](const Place &place) { bench.run({place.workspace, Place::Kind::Folder, place.folder()}); });
    m_contextActions = QList{file, folder, menu.addSeparator()} + m_contextActions;
    addForRequest(menu, tr("Go to the &URL"), Qt::CTRL | Qt::Key_L, &RequestPage::focusUrl);
    addForRequest(menu, tr("Show the source"), Qt::CTRL | Qt::Key_U, &RequestPage::showSource);
    menu.addAction(m_pageActions.showCode);
    m_pageActions.showCode->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    connect(m_pageActions.showCode, &QAction::triggered, this,
            [&bench] { bench.page<RequestPage>()->toggleCode(); });
    menu.addAction(tr("&Find"), QKeySequence::Find, this, [&bench] {
        if (auto *request = bench.page<RequestPage>())
            request->runView().openFind();
        else if (auto *history = bench.page<HistoryPage>())
            history->focusSearch();
    });
    menu.addSeparator();
    addForPlace(menu, tr("Forget OAuth tokens"), {}, anywhere,
                [](const Place &place) { place.workspace->session().tokens()->clear(); });
}

void Menus::addScenarioMenu()
{
    for (const Scenario &scenario : scenarios()) {
        m_pageActions.scenarios->addAction(scenario.title, this, [this, text = scenario.text] {
            m_workbench->commands().showInScratch(text);
        });
    }
    m_window.menuBar()->addMenu(m_pageActions.scenarios);
}

void Menus::addViewMenu()
{
    Workbench &bench = *m_workbench;
    Sidebar &sidebar = bench.sidebar();
    QMenu &menu = *m_window.menuBar()->addMenu(tr("&View"));
    menu.addAction(tr("Command &palette"), Qt::CTRL | Qt::Key_K, this, &Menus::paletteRequested);
    menu.addAction(tr("&Filter the requests"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, &sidebar,
                   &Sidebar::focusFilter);
    menu.addSeparator();
    sidebar.addTool(menu.addAction(icon("compare"), tr("C&ompare"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, &bench,
                                   [&bench] { bench.openCompare(); }));
    sidebar.addTool(menu.addAction(icon("flask"), tr("&Lab"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, &bench,
                                   &Workbench::openLab));
    sidebar.addTool(menu.addAction(icon("pulse"), tr("&Simulate"), &bench, &Workbench::openSimulation));
    sidebar.addTool(menu.addAction(icon("book"), tr("Le&arn"), &bench, &Workbench::openLessons));
    sidebar.addTool(
        menu.addAction(icon("clock"), tr("&History"), Qt::CTRL | Qt::Key_H, &bench, &Workbench::openHistory));
    sidebar.addTool(menu.addAction(icon("braces"), tr("&Environments"), Qt::CTRL | Qt::Key_E, &bench,
                                   &Workbench::openEnvironments));
    sidebar.addTool(menu.addAction(icon("cookie"), tr("&Cookies"), &bench, &Workbench::openCookies));
    menu.addSeparator();
    menu.addAction(tr("&Next tab"), Qt::CTRL | Qt::Key_PageDown, this,
                   [&bench] { bench.tabs().showNeighbour(1); });
    menu.addAction(tr("P&revious tab"), Qt::CTRL | Qt::Key_PageUp, this,
                   [&bench] { bench.tabs().showNeighbour(-1); });
    menu.addAction(tr("Show or hide the side&bar"), Qt::CTRL | Qt::Key_B, this,
                   [&sidebar] { sidebar.setVisible(sidebar.isHidden()); });

    QAction *dark = menu.addAction(tr("&Dark theme"), Qt::CTRL | Qt::SHIFT | Qt::Key_D);
    dark->setCheckable(true);
    dark->setChecked(currentScheme() == Scheme::Dark);
    connect(dark, &QAction::toggled, this, [&bench](bool on) {
        applyScheme(on ? Scheme::Dark : Scheme::Light);
        bench.studio().settings().setValue("dark", on);
    });
}

void Menus::addHelpMenu()
{
    m_window.menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Redial"), this, [this] {
        tell(&m_window, tr("About Redial"),
             {tr("An API client that shows exactly what retries do."),
              tr("Version %1, on Qt %2.")
                  .arg(QLatin1StringView(REDIAL_VERSION), QLatin1StringView(qVersion())),
              tr("Free software under the GNU GPL, version 3 or later, with no warranty.")});
    });
}

QMenu *Menus::makeRecentMenu()
{
    auto *menu = new QMenu(tr("&Recent folders"), &m_window);
    const auto fill = [this, menu] {
        menu->clear();
        for (const QString &root : m_workbench->studio().recentFolders())
            menu->addAction(QString(root).replace(u'&', u"&&"_s), this,
                            [this, root] { m_workbench->openPath(root); });
        menu->menuAction()->setEnabled(!menu->isEmpty());
    };
    // Queued, because choosing a folder rebuilds this menu.
    connect(&m_workbench->studio(), &Studio::folderOpened, this, fill, Qt::QueuedConnection);
    fill();
    return menu;
}

QAction *Menus::addForPlace(QMenu &menu, const QString &title, const QKeySequence &key,
                            const Condition &applies, const std::function<void(const Place &)> &run)
{
    QAction *action = menu.addAction(title, key, this, [this, applies, run] {
        if (const Place place = m_workbench->commandPlace(); applies(place))
            run(place);
    });
    m_conditions.append({action, applies});
    return action;
}

void Menus::addForRequest(QMenu &menu, const QString &title, const QKeySequence &key,
                          const std::function<void(RequestPage &)> &run)
{
    addForPlace(
        menu, title, key,
        [this](const Place & /*place*/) { return m_workbench->page<RequestPage>() != nullptr; },
        [this, run](const Place & /*place*/) { run(*m_workbench->page<RequestPage>()); });
}

Place Menus::inFolder(const Place &place) const
{
    Workspace *folder = m_workbench->studio().folder();
    return place.workspace == folder ? place : Place{folder, Place::Kind::Folder, folder->root()};
}

void Menus::showContextMenu(const Place &place, const QPoint &position)
{
    if (!place.workspace)
        return;
    m_workbench->sidebar().tree().setFocus();
    update();
    auto *menu = new QMenu(&m_window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction *action : std::as_const(m_contextActions)) {
        if (action->isEnabled())
            menu->addAction(action);
    }
    menu->popup(position);
}

void Menus::openExample()
{
    const QString folder = m_workbench->studio().dataFolder() + u"/example"_s;
    if (const std::optional<QString> problem = unpackExample(folder)) {
        m_workbench->showError(*problem);
        return;
    }
    const Result<QStringList> files = findRequestFiles(folder);
    m_workbench->openPath(folder);
    if (files && !files->isEmpty()
        && (!m_workbench->page<DocumentPage>() || m_workbench->currentPlace().workspace->isScratch()))
        m_workbench->openPath(files->first());
}

void Menus::update()
{
    const Place place = m_workbench->commandPlace();
    for (const auto &[action, applies] : std::as_const(m_conditions))
        action->setEnabled(applies(place));

    const auto *request = m_workbench->page<RequestPage>();
    const auto *batch = m_workbench->page<BatchPage>();
    const bool running = request ? request->controller().isRunning() : batch && batch->isRunning();
    const auto *lab = m_workbench->page<LabPage>();
    m_pageActions.send->setEnabled(lab ? !lab->isRunning() : request && !running);
    m_pageActions.sendThroughLab->setEnabled(request && !running);
    m_pageActions.cancel->setEnabled(running);
    m_pageActions.showCode->setEnabled(request);
    QMenu *exports = request ? request->runView().exportMenu() : nullptr;
    if (const auto *compare = m_workbench->page<ComparePage>())
        exports = compare->exportMenu();
    if (const auto *simulate = m_workbench->page<SimulatePage>())
        exports = simulate->charts().exportMenu();
    if (batch)
        exports = &batch->exportMenu();
    m_export->setMenu(exports);
    m_export->setEnabled(exports != nullptr);
    m_trust->setChecked(m_workbench->studio().folder() && m_workbench->studio().folder()->isTrusted());

    const auto *page = m_workbench->page<DocumentPage>();
    if (page)
        m_undo.addStack(&page->document().undoStack());
    m_undo.setActiveStack(page ? &page->document().undoStack() : nullptr);
}

} // namespace redial::ui
