#include "ui/shell/main_window.h"

#include "ui/shell/importer.h"
#include "ui/shell/menus.h"
#include "ui/shell/pages.h"
#include "ui/shell/palette_entries.h"
#include "ui/shell/workbench.h"
#include "ui/theme/theme.h"
#include "ui/widgets/focus_order.h"
#include "ui/widgets/window_keys.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>

namespace redial::ui {

MainWindow::MainWindow(const QString &dataFolder, const QString &path) : m_studio(dataFolder)
{
    // Until the user chooses, the scheme is the desktop's.
    const bool dark = m_studio.settings().value("dark", currentScheme() == Scheme::Dark).toBool();
    applyScheme(dark ? Scheme::Dark : Scheme::Light);
    if (!restoreGeometry(m_studio.settings().value("geometry").toByteArray()))
        resize(1280, 720);
    setWindowTitle("Redial");
    setAcceptDrops(true);

    m_menus = new Menus(*this);
    m_workbench = new Workbench(m_studio, m_menus->pageActions());
    setCentralWidget(m_workbench);
    keepWindowShortcuts(*m_workbench);
    m_menus->attach(*m_workbench);
    connect(m_menus, &Menus::paletteRequested, this, &MainWindow::openPalette);
    connect(&m_studio, &Studio::folderOpened, this, [this] {
        setWindowTitle(m_studio.folder() ? tr("%1 – Redial").arg(m_studio.folder()->name()) : u"Redial"_s);
    });
    m_workbench->start(path);
    if (auto *page = m_workbench->page<RequestPage>())
        page->focusUrlEnd();
}

MainWindow::~MainWindow()
{
    // They use the studio, which as a member would go before them.
    delete m_palette;
    delete m_menus;
    delete m_workbench;
}

bool MainWindow::focusNextPrevChild(bool next)
{
    const QList<QWidget *> stops = tabStopsIn(*m_workbench);
    const qsizetype place = stops.indexOf(focusWidget());
    if (place < 0)
        return QMainWindow::focusNextPrevChild(next);
    stops[(place + (next ? 1 : stops.size() - 1)) % stops.size()]->setFocus(next ? Qt::TabFocusReason
                                                                                 : Qt::BacktabFocusReason);
    return true;
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (!m_workbench->mayLeave([this] { close(); })) {
        event->ignore();
        return;
    }
    for (const Tab &tab : m_workbench->tabs().tabs())
        abandonRuns(m_workbench->tabs().pageOf(tab));
    m_workbench->rememberTabs();
    m_studio.settings().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && std::exchange(m_wasActive, true))
        m_studio.refresh();
    QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    for (const QUrl &url : event->mimeData()->urls()) {
        const QString path = url.toLocalFile();
        if (QFileInfo(path).isFile() && !isRequestFile(path) && !isSetupFile(path))
            m_workbench->importer().importFile(path);
        else
            m_workbench->openPath(path);
    }
}

void MainWindow::openPalette()
{
    if (!m_palette)
        m_palette = new CommandPalette(this);
    m_palette->open(paletteEntries(*menuBar(), *m_workbench));
}

} // namespace redial::ui
