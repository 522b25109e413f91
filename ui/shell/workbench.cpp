#include "ui/shell/workbench.h"

#include "core/simulation/simulation_text.h"
#include "core/workspace/environments.h"
#include "ui/batch/batch_page.h"
#include "ui/compare/compare_page.h"
#include "ui/documents/batch_items.h"
#include "ui/documents/samples.h"
#include "ui/environments/environment_page.h"
#include "ui/history/history_page.h"
#include "ui/lab/lab_page.h"
#include "ui/shell/environment_switcher.h"
#include "ui/shell/importer.h"
#include "ui/shell/pages.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tree_commands.h"
#include "ui/sidebar/workspace_tree.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/focus_order.h"

#include <QCoreApplication>
#include <QDir>

namespace redial::ui {

Workbench::Workbench(Studio &studio, const RequestPage::Actions &actions)
    : m_studio(studio), m_environments(new EnvironmentSwitcher), m_sidebar(new Sidebar(studio)),
      m_tabs(new TabArea([this, actions](const Tab &tab) { return makePage(*this, tab, actions); },
                         [this](const Tab &tab) { return titleOf(tab); }, m_environments)),
      m_commands(new TreeCommands(studio, this)), m_importer(new Importer(*this))
{
    setObjectName("sidebar");
    setChildrenCollapsible(false);
    addWidget(m_sidebar);
    addWidget(m_tabs);
    setStretchFactor(1, 1);
    setSizes({210, 1070});
    rememberSizes(*this, studio.settings());
    connectParts();
}

Workbench::~Workbench()
{
    // Its widgets go after it, and the focus moves as they do.
    QCoreApplication::instance()->disconnect(this);
}

Place Workbench::currentPlace() const
{
    if (const auto *document = page<DocumentPage>())
        return document->place();
    const Tab tab = m_tabs->current().value_or(Tab());
    Workspace *workspace = tab.workspace ? tab.workspace : m_studio.folder();
    if (!workspace || workspace->isScratch())
        return {&m_studio.scratch(), Place::Kind::File, m_studio.scratchDocument()->path()};
    return {workspace, Place::Kind::Folder, tab.folder.isEmpty() ? workspace->root() : tab.folder};
}

Place Workbench::commandPlace() const
{
    const Place chosen = m_sidebar->tree().currentPlace();
    return window()->focusWidget() == &m_sidebar->tree() && chosen.workspace ? chosen : currentPlace();
}

void Workbench::start(const QString &path)
{
    const QString last = m_studio.settings().value("folder").toString();
    m_tabs->add(scratchTab());
    for (const SharedDocument &document : m_studio.takeRecovered())
        m_tabs->add(tabFor(m_studio.scratch(), document));
    if (!path.isEmpty())
        openPath(path);
    else if (QFileInfo(last).isDir())
        openFolder(last);
    if (!m_tabs->currentPage())
        open({&m_studio.scratch(), Place::Kind::Request, m_studio.scratchDocument()->path(),
              m_studio.settings()
                  .value(Studio::keyFor(m_studio.scratch().root(), "request"), 0)
                  .toLongLong()});
}

void Workbench::openPath(const QString &path)
{
    const QFileInfo entry(path);
    if (!entry.exists()) {
        showError(tr("There is no file or folder at %1").arg(entry.absoluteFilePath()));
        return;
    }
    if (entry.isDir()) {
        openFolder(entry.canonicalFilePath());
        return;
    }
    if (!isRequestFile(path) && !isSetupFile(path)) {
        showError(tr("%1 is not a .http, .rest, .lab or .sim file. File > Import reads other formats.")
                      .arg(entry.absoluteFilePath()));
        return;
    }
    const QString file = entry.dir().canonicalPath() + u'/' + entry.fileName();
    const auto isOpen = [&] { return m_studio.folder() && isWithin(file, m_studio.folder()->root()); };
    if (!isOpen())
        openFolder(workspaceRootOf(file));
    if (isOpen())
        open({m_studio.folder(), Place::Kind::File, file});
}

void Workbench::openFolder(const QString &root)
{
    const Workspace *const before = m_studio.folder();
    if ((before && before->root() == root) || !mayLeave([this, root] { openFolder(root); }))
        return;
    m_tabs->banner().hide();
    m_studio.openFolder(root);
}

RequestPage *Workbench::open(const Place &place)
{
    const Result<SharedDocument> document = place.workspace->open(place.path);
    if (!document) {
        showError(document.error().message);
        return nullptr;
    }
    auto *page = qobject_cast<RequestPage *>(m_tabs->show(tabFor(*place.workspace, *document)));
    if (page && place.kind == Place::Kind::Request)
        page->showRequest(place.request);
    return page;
}

void Workbench::openDefaults(const Place &place)
{
    const QString path = place.kind == Place::Kind::Folder ? defaultsFileIn(place.path) : place.path;
    if (const Result<SharedDocument> document = place.workspace->open(path, Workspace::Missing::StartEmpty))
        focusWithin(*m_tabs->show({Tab::Kind::Defaults, place.workspace, *document}));
    else
        showError(document.error().message);
}

void Workbench::openEnvironments()
{
    // The nearest folder that has environments, or else the workspace's own.
    const Place place = currentPlace();
    QString folder = place.folder();
    const auto has = [&folder](QStringView name) {
        return QFileInfo::exists(folder + u'/' + name.toString());
    };
    while (folder.size() > place.workspace->root().size() && !has(PublicEnvironmentsFile)
           && !has(PrivateEnvironmentsFile))
        folder = folder.section(u'/', 0, -2);
    focusWithin(*m_tabs->show({Tab::Kind::Environments, place.workspace, nullptr, folder}));
}

void Workbench::openCookies()
{
    focusWithin(*m_tabs->show({Tab::Kind::Cookies, currentPlace().workspace}));
}

void Workbench::openHistory()
{
    qobject_cast<HistoryPage *>(m_tabs->show({Tab::Kind::History}))->focusSearch();
}

void Workbench::openLab()
{
    openScratchSetup(Studio::ScratchLab, sampleSetups().first().text);
}

void Workbench::openSimulation()
{
    openScratchSetup(Studio::ScratchSimulation, sampleSimulation(scenarioOf(ModelKind::Overload)));
}

void Workbench::openLessons()
{
    focusWithin(*m_tabs->show({Tab::Kind::Learn}));
}

void Workbench::openScratchSetup(QStringView name, const QByteArray &sample)
{
    if (const Result<SharedDocument> document = m_studio.scratchSetup(name, sample))
        focusWithin(*m_tabs->show(tabFor(m_studio.scratch(), *document)));
    else
        showError(document.error().message);
}

ComparePage &Workbench::openCompare()
{
    QWidget *page = m_tabs->show({Tab::Kind::Compare});
    focusWithin(*page);
    return *qobject_cast<ComparePage *>(page);
}

RequestPage &Workbench::showLastRequest()
{
    return *qobject_cast<RequestPage *>(m_tabs->show(
        m_lastRequest ? tabFor(m_lastRequest->workspace(), m_lastRequest->sharedDocument()) : scratchTab()));
}

void Workbench::run(const Place &place)
{
    collectBatchItems(place, place.workspace, [this, place](const Result<QList<BatchItem>> &items) {
        const QString title = place.workspace->shortPath(place.path);
        if (!items || items->isEmpty()) {
            showError(tr("Nothing was sent. %1")
                          .arg(items ? tr("%1 has no requests").arg(title) : items.error().message));
            return;
        }
        auto *page = qobject_cast<BatchPage *>(m_tabs->show({Tab::Kind::Run, place.workspace}));
        if (page->isRunning()) {
            showError(tr("Another run is under way. Cancel it, or let it end, first."));
            return;
        }
        m_tabs->banner().hide();
        place.workspace->session().forgetFiles();
        page->start(title, *items);
    });
}

bool Workbench::save(const Tab &tab)
{
    if (m_saveQuestion)
        m_saveQuestion->hide();
    if (auto *environments = qobject_cast<EnvironmentPage *>(m_tabs->pageOf(tab)))
        return environments->save();
    if (!tab.document)
        return true;
    // Only a page can say why it could not, and offer the ways out of a conflict.
    QWidget *page = m_tabs->pageOf(tab);
    return qobject_cast<DocumentPage *>(page ? page : m_tabs->show(tab))->save();
}

void Workbench::saveAll()
{
    for (const Tab &tab : m_tabs->tabs()) {
        if (isModified(tab) && !save(tab))
            m_tabs->show(tab);
    }
}

void Workbench::closeTab(const Tab &tab)
{
    const auto remove = [this, tab] {
        if (m_tabs->tabs().size() == 1)
            m_tabs->add(scratchTab());
        if (m_tabs->tabs().size() > 1)
            m_tabs->removeIf([&tab](const Tab &other) { return other == tab; });
    };
    const bool shownElsewhere =
        tab.document && std::ranges::count(m_tabs->tabs(), tab.document, &Tab::document) > 1;
    if (isModified(tab) && !shownElsewhere)
        askToSave(tab, remove);
    else
        remove();
}

bool Workbench::mayLeave(const std::function<void()> &again)
{
    // Documents have drafts. Environments have none, since a draft would be one more copy of their secrets.
    for (const Tab &tab : m_tabs->tabs()) {
        if (!tab.document && isModified(tab)) {
            askToSave(tab, [this, tab, again] {
                m_tabs->add(scratchTab());
                m_tabs->removeIf([&tab](const Tab &other) { return other == tab; });
                again();
            });
            return false;
        }
    }
    return true;
}

void Workbench::rememberTabs()
{
    QSettings &settings = m_studio.settings();
    if (const auto *scratch = qobject_cast<RequestPage *>(m_tabs->pageOf(scratchTab())))
        settings.setValue(Studio::keyFor(m_studio.scratch().root(), "request"), scratch->request());
    const Workspace *folder = m_studio.folder();
    if (!folder)
        return;
    QStringList paths;
    for (const Tab &tab : m_tabs->tabs()) {
        if ((tab.kind == Tab::Kind::Requests || tab.isSetup()) && tab.workspace == folder)
            paths.append(tab.document->path());
    }
    const Place place = currentPlace();
    settings.setValue(Studio::keyFor(folder->root(), "tabs"), paths);
    settings.setValue(Studio::keyFor(folder->root(), "file"), place.path);
    settings.setValue(Studio::keyFor(folder->root(), "request"), place.request);
}

void Workbench::showError(const QString &message)
{
    m_tabs->banner().showMessage(capitalized(message));
}

void Workbench::connectParts()
{
    const WorkspaceTree *tree = &m_sidebar->tree();
    connect(tree, &WorkspaceTree::chosen, this, &Workbench::open);
    connect(tree, &WorkspaceTree::dropped, m_commands, &TreeCommands::move, Qt::QueuedConnection);
    connect(m_commands, &TreeCommands::openRequested, this, &Workbench::open);
    connect(m_commands, &TreeCommands::failed, this, &Workbench::showError);
    connect(m_commands, &TreeCommands::requestAdded, this, [this] {
        if (auto *request = page<RequestPage>())
            request->focusUrl();
    });
    connect(m_commands, &TreeCommands::requestDeleted, this, [this](const QString &label) {
        if (auto *request = page<RequestPage>())
            request->banner().showMessage(
                tr("Deleted \"%1\". Undo (Ctrl+Z) brings it back.").arg(excerpt(label)), Tone::Neutral, {});
    });
    connect(m_commands, &TreeCommands::trashed, this, [this](const QString &path) {
        m_tabs->add(scratchTab());
        m_tabs->removeIf([&path](const Tab &tab) {
            return isWithin(tab.document ? tab.document->path() : tab.folder, path);
        });
        m_tabs->banner().showMessage(tr("%1 is in the trash.").arg(QFileInfo(path).fileName()), Tone::Neutral,
                                     {});
    });

    connect(m_tabs, &TabArea::currentChanged, this, &Workbench::followCurrent);
    connect(m_tabs, &TabArea::pageClosing, this, abandonRuns);
    connect(m_tabs, &TabArea::closeRequested, this, &Workbench::closeTab);
    connect(m_environments, &EnvironmentSwitcher::editRequested, this, &Workbench::openEnvironments);
    connect(&m_studio, &Studio::failed, this, &Workbench::showError);
    connect(&m_studio, &Studio::folderOpened, this, &Workbench::restoreTabs);
    connect(&m_studio, &Studio::folderClosing, this, [this] {
        rememberTabs();
        m_tabs->add(scratchTab());
        m_tabs->removeIf([this](const Tab &tab) { return tab.workspace == m_studio.folder(); });
    });
}

void Workbench::restoreTabs()
{
    if (Workspace *folder = m_studio.folder()) {
        const auto remembered = [&](const QString &name) {
            return m_studio.settings().value(Studio::keyFor(folder->root(), name));
        };
        const QList<SharedDocument> recovered = folder->recoverDrafts();
        for (const QString &path : remembered("tabs").toStringList()) {
            if (const Result<SharedDocument> document = folder->open(path))
                m_tabs->add(tabFor(*folder, *document));
        }
        for (const SharedDocument &document : recovered)
            m_tabs->add(tabFor(*folder, document));
        if (const QString file = remembered("file").toString(); folder->find(file))
            open({folder, Place::Kind::Request, file, remembered("request").toLongLong()});
        else if (!recovered.isEmpty())
            m_tabs->show(tabFor(*folder, recovered.first()));
        else if (!remembered("file").isValid())
            connect(folder, &Workspace::filesChanged, this, &Workbench::openFirstFile,
                    Qt::SingleShotConnection);
    }
    followCurrent();
}

void Workbench::openFirstFile()
{
    // Unless the user has got there first.
    const QList<FileOutline> files = m_studio.folder()->files();
    if (!files.isEmpty() && m_studio.folder()->documents().isEmpty() && m_tabs->current() == scratchTab()) {
        const bool hadFocus = m_tabs->isAncestorOf(window()->focusWidget());
        if (RequestPage *page = open({m_studio.folder(), Place::Kind::File, files.first().path});
            page && hadFocus)
            page->focusUrlEnd();
    }
}

void Workbench::followCurrent()
{
    const Place place = currentPlace();
    m_environments->follow(*place.workspace, place.folder());
    if (page<RequestPage>())
        m_lastRequest = page<RequestPage>();
    if (page<RequestPage>() || m_tabs->current().value_or(Tab()).isSetup())
        m_sidebar->tree().reveal(place);
    emit stateChanged();
}

QString Workbench::titleOf(const Tab &tab) const
{
    const auto *lab = qobject_cast<LabPage *>(m_tabs->pageOf(tab));
    return describeTab(tab) + (lab && lab->isRunning() ? tr(" (running)") : QString())
           + (isModified(tab) ? u" •"_s : QString());
}

bool Workbench::isModified(const Tab &tab) const
{
    if (const auto *environments = qobject_cast<EnvironmentPage *>(m_tabs->pageOf(tab)))
        return environments->isModified();
    const bool savesItself =
        tab.workspace == &m_studio.scratch() && (tab.document == m_studio.scratchDocument() || tab.isSetup());
    return tab.document && !savesItself && tab.document->isModified();
}

void Workbench::askToSave(const Tab &tab, const std::function<void()> &then)
{
    m_tabs->show(tab);
    const auto saveFirst = [this, tab, then] {
        if (save(tab))
            then();
    };
    const auto discard = [this, tab, then] {
        if (const std::optional<QString> problem = tab.document ? tab.document->revert() : std::nullopt)
            showError(*problem);
        else
            then();
    };
    m_saveQuestion = &m_tabs->ask(tr("%1 has unsaved edits.").arg(describeTab(tab)),
                                  {{tr("Save"), saveFirst}, {tr("Discard"), discard}});
    focusWithin(*m_saveQuestion);
}

Tab Workbench::scratchTab() const
{
    return {Tab::Kind::Requests, &m_studio.scratch(), m_studio.scratchDocument()};
}

} // namespace redial::ui
