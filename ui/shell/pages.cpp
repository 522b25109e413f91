#include "ui/shell/pages.h"

#include "ui/auth/cookie_page.h"
#include "ui/batch/batch_page.h"
#include "ui/compare/compare_page.h"
#include "ui/documents/batch_items.h"
#include "ui/environments/environment_page.h"
#include "ui/history/history_page.h"
#include "ui/importing/import_page.h"
#include "ui/lab/lab_page.h"
#include "ui/learn/learn_page.h"
#include "ui/requests/defaults_page.h"
#include "ui/shell/resending.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/simulate/simulate_page.h"

#include <QFileInfo>

namespace redial::ui {
namespace {

void askForTrust(Workbench &workbench, Workspace &workspace, const QString &reason,
                 const std::function<void()> &then)
{
    const auto trust = [&workspace, then] {
        workspace.setTrusted(true);
        then();
    };
    workbench.tabs().ask(Workbench::tr("%1\nTrust %2 only if you know its files: its requests could then "
                                       "read, and send, any of your files and "
                                       "environment variables.")
                             .arg(reason, workspace.root()),
                         {{Workbench::tr("Trust this folder"), trust}});
}

QWidget *makeRequestPage(Workbench &workbench, const Tab &tab, const RequestPage::Actions &actions)
{
    auto *page = new RequestPage(*tab.workspace, tab.document, actions);
    page->showRequest(0);
    QObject::connect(page, &RequestPage::compareWanted, &workbench,
                     [&workbench](const QString &policy, const QString &method) {
                         workbench.openCompare().showPolicy(policy, method);
                     });
    QObject::connect(page, &RequestPage::stateChanged, &workbench, &Workbench::followCurrent);
    QObject::connect(page, &RequestPage::runFinished, page,
                     [&workbench, page](const BatchItem &item, const QString &environment,
                                        const RunRecord &record, const Secrets &secrets) {
                         addToHistory(workbench.studio().history(), page->workspace(), item, environment,
                                      std::make_shared<RunRecord>(record), secrets);
                     });
    QObject::connect(page, &RequestPage::trustNeeded, page,
                     [&workbench, page](const QString &reason, Session::Way way) {
                         const auto send = [page, way, place = page->place()] {
                             if (page->place() == place)
                                 page->send(way);
                         };
                         askForTrust(workbench, page->workspace(),
                                     Workbench::tr("Nothing was sent. %1").arg(capitalized(reason)), send);
                     });
    return page;
}

QWidget *makeBatchPage(Workbench &workbench, Workspace &workspace)
{
    auto *page = new BatchPage(workspace.session());
    page->setRefresher(ItemRefresher(workspace));
    QObject::connect(page, &BatchPage::runningChanged, &workbench, &Workbench::followCurrent);
    QObject::connect(page, &BatchPage::runningChanged, &workspace, &Workspace::contextChanged);
    QObject::connect(page, &BatchPage::requestFinished, page,
                     [&workbench, &workspace, page](const BatchResult &result) {
                         if (result.record)
                             addToHistory(workbench.studio().history(), workspace, result.item,
                                          page->environment(), result.record, result.secrets);
                     });
    QObject::connect(page, &BatchPage::trustNeeded, page, [&workbench, &workspace] {
        askForTrust(workbench, workspace,
                    Workbench::tr("Some requests were not sent: they read from outside the folder."), [] {});
    });
    QObject::connect(page, &BatchPage::openRequested, page,
                     [&workbench, &workspace](const QString &file, int line) {
                         if (RequestPage *opened = workbench.open({&workspace, Place::Kind::File, file}))
                             opened->showRequest(opened->document().file().requestOnLine(line));
                     });
    return page;
}

QWidget *makeEnvironmentPage(Workbench &workbench, const Tab &tab)
{
    auto *page = new EnvironmentPage(tab.folder);
    page->select(tab.workspace->environment());
    QObject::connect(page, &EnvironmentPage::saved, tab.workspace, &Workspace::refresh);
    QObject::connect(page, &EnvironmentPage::modifiedChanged, &workbench.tabs(), &TabArea::updateTitles);
    return page;
}

QWidget *makeHistoryPage(Workbench &workbench)
{
    auto *page = new HistoryPage(workbench.studio().history());
    QObject::connect(page, &HistoryPage::sendAgain, page,
                     [&workbench](const HistoryEntry &entry) { sendAgain(workbench, entry); });
    return page;
}

void saveCopy(Workbench &workbench, DocumentPage &page, const QByteArray &text, Entry entry)
{
    if (Workspace *folder = workbench.studio().folder())
        workbench.commands().newSetup(
            &page.workspace() == folder ? page.place() : Place{folder, Place::Kind::Folder, folder->root()},
            text, entry);
    else
        page.showError(Workbench::tr("Open a folder first (Ctrl+O). Until then, this set-up saves itself."));
}

QWidget *makeLabPage(Workbench &workbench, const Tab &tab)
{
    auto *page = new LabPage(*tab.workspace, tab.document);
    QObject::connect(page, &LabPage::runningChanged, &workbench.tabs(), &TabArea::updateTitles);
    QObject::connect(page, &LabPage::runningChanged, &workbench, &Workbench::stateChanged);
    QObject::connect(page, &LabPage::requestWanted, &workbench.commands(), &TreeCommands::showInScratch);
    QObject::connect(page, &LabPage::saveAsWanted, page, [&workbench, page](const QByteArray &text) {
        saveCopy(workbench, *page, text, Entry::Setup);
    });
    return page;
}

QWidget *makeSimulatePage(Workbench &workbench, const Tab &tab)
{
    auto *page = new SimulatePage(*tab.workspace, tab.document);
    QObject::connect(page, &SimulatePage::saveAsWanted, page, [&workbench, page](const QByteArray &text) {
        saveCopy(workbench, *page, text, Entry::Simulation);
    });
    return page;
}

QWidget *makeLearnPage(Workbench &workbench)
{
    Studio &studio = workbench.studio();
    auto *page = new LearnPage(studio.settings(),
                               [&studio] { return studio.folder() ? studio.folder()->root() : QString(); });
    Sidebar *sidebar = &workbench.sidebar();
    QObject::connect(page, &LearnPage::presentingChanged, sidebar,
                     [sidebar, wasHidden = false](bool isPresenting) mutable {
                         if (isPresenting)
                             wasHidden = sidebar->isHidden();
                         sidebar->setHidden(isPresenting || wasHidden);
                     });
    // A page that is deleted gets no hide event.
    QObject::connect(&workbench.tabs(), &TabArea::pageClosing, page, [page](const QWidget *closing) {
        if (closing == page)
            page->stopPresenting();
    });
    return page;
}

QWidget *makeComparePage(Workbench &workbench)
{
    auto *page = new ComparePage(workbench.studio().settings());
    QObject::connect(page, &ComparePage::useWanted, &workbench,
                     [&workbench](const QString &policy) { workbench.showLastRequest().setPolicy(policy); });
    return page;
}

QWidget *makeImportPage(Workbench &workbench)
{
    auto *page = new ImportPage;
    QObject::connect(page, &ImportPage::fileWanted, &workbench, [&workbench](const QString &path) {
        workbench.openPath(path);
        if (auto *request = workbench.page<RequestPage>())
            request->focusUrlEnd();
    });
    QObject::connect(page, &ImportPage::requestWanted, &workbench.commands(), &TreeCommands::showInScratch);
    return page;
}

QWidget *makeBarePage(Workbench &workbench, const Tab &tab, const RequestPage::Actions &actions)
{
    switch (tab.kind) {
    case Tab::Kind::Requests: return makeRequestPage(workbench, tab, actions);
    case Tab::Kind::Defaults: return new DefaultsPage(*tab.workspace, tab.document);
    case Tab::Kind::Environments: return makeEnvironmentPage(workbench, tab);
    case Tab::Kind::Cookies: return new CookiePage(tab.workspace->session().cookies());
    case Tab::Kind::Run: return makeBatchPage(workbench, *tab.workspace);
    case Tab::Kind::Lab: return makeLabPage(workbench, tab);
    case Tab::Kind::Simulate: return makeSimulatePage(workbench, tab);
    case Tab::Kind::Learn: return makeLearnPage(workbench);
    case Tab::Kind::Import: return makeImportPage(workbench);
    case Tab::Kind::Compare: return makeComparePage(workbench);
    case Tab::Kind::History: break;
    }
    return makeHistoryPage(workbench);
}

} // namespace

Tab tabFor(Workspace &workspace, const SharedDocument &document)
{
    if (isSetupFile(document->path()))
        return {isSimulationFile(document->path()) ? Tab::Kind::Simulate : Tab::Kind::Lab, &workspace,
                document};
    const bool isDefaults = isDefaultsFile(document->path());
    return {isDefaults ? Tab::Kind::Defaults : Tab::Kind::Requests, &workspace, document};
}

QString describeTab(const Tab &tab)
{
    const bool scratch = tab.workspace && tab.workspace->isScratch();
    const QFileInfo file(tab.document ? tab.document->path() : QString());
    const QString folder = QFileInfo(file.path()).fileName();
    const QString name = excerpt(isDefaultsFile(file.fileName()) ? folder : file.fileName(), 32);
    switch (tab.kind) {
    case Tab::Kind::Requests: return scratch ? tab.workspace->name() : name;
    case Tab::Kind::Defaults:
        return Workbench::tr("Defaults: %1").arg(scratch ? tab.workspace->name() : name);
    case Tab::Kind::Environments:
        return Workbench::tr("Environments: %1").arg(excerpt(tab.workspace->shortPath(tab.folder), 32));
    case Tab::Kind::Cookies: return Workbench::tr("Cookies: %1").arg(excerpt(tab.workspace->name(), 32));
    case Tab::Kind::Run: return Workbench::tr("Run");
    case Tab::Kind::Compare: return Workbench::tr("Compare");
    case Tab::Kind::Simulate: return scratch ? Workbench::tr("Simulate") : name;
    case Tab::Kind::Learn: return Workbench::tr("Learn");
    case Tab::Kind::Import:
        return tab.name.isEmpty() ? Workbench::tr("Import")
                                  : Workbench::tr("Import: %1").arg(excerpt(tab.name, 32));
    case Tab::Kind::Lab: return scratch ? Workbench::tr("Lab") : name;
    case Tab::Kind::History: break;
    }
    return Workbench::tr("History");
}

QWidget *makePage(Workbench &workbench, const Tab &tab, const RequestPage::Actions &actions)
{
    QWidget *page = makeBarePage(workbench, tab, actions);
    for (QSplitter *splitter : page->findChildren<QSplitter *>()) {
        if (!splitter->objectName().isEmpty())
            rememberSizes(*splitter, workbench.studio().settings());
    }
    return page;
}

void abandonRuns(QWidget *page)
{
    if (auto *request = qobject_cast<RequestPage *>(page))
        request->abandonRuns();
    else if (auto *batch = qobject_cast<BatchPage *>(page))
        batch->abandon();
}

void rememberSizes(QSplitter &splitter, QSettings &settings)
{
    const QString key = u"splitters/"_s + splitter.objectName();
    splitter.restoreState(settings.value(key).toByteArray());
    QObject::connect(&splitter, &QSplitter::splitterMoved, &settings,
                     [&splitter, &settings, key] { settings.setValue(key, splitter.saveState()); });
}

} // namespace redial::ui
