#include "ui/shell/main_window.h"

#include "ui/requests/earlier_drafts_menu.h"
#include "ui/requests/request_page.h"
#include "ui/theme/theme.h"

#include <QFile>
#include <QMenuBar>
#include <QMessageBox>
#include <QSplitter>

namespace redial::ui {

MainWindow::MainWindow(const QString &dataFolder)
    : m_drafts(dataFolder), m_settings(dataFolder + u"/window.ini"_s, QSettings::IniFormat)
{
    // Until the user chooses, the scheme is the desktop's.
    const bool dark = m_settings.value("dark", currentScheme() == Scheme::Dark).toBool();
    applyScheme(dark ? Scheme::Dark : Scheme::Light);

    m_page = new RequestPage;
    setCentralWidget(m_page);
    setWindowTitle("Redial");
    createMenus();
    restoreLayout();
    restoreDraft();

    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(std::chrono::milliseconds(400));
    connect(m_page, &RequestPage::draftChanged, &m_saveSoon, qOverload<>(&QTimer::start));
    connect(&m_saveSoon, &QTimer::timeout, this, &MainWindow::saveDraft);
    connect(&m_drafts, &DraftStore::saveFailed, m_page, &RequestPage::showError);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_saveSoon.isActive())
        saveDraft();
    m_settings.setValue("geometry", saveGeometry());
    for (const QSplitter *splitter : m_page->findChildren<QSplitter *>())
        m_settings.setValue(u"splitters/"_s + splitter->objectName(), splitter->saveState());
    m_settings.sync();
    QFile::setPermissions(m_settings.fileName(), QFile::ReadOwner | QFile::WriteOwner);
    QMainWindow::closeEvent(event);
}

void MainWindow::createMenus()
{
    QMenu *file = menuBar()->addMenu(tr("&File"));
    file->addMenu(m_page->exportMenu());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    menuBar()->addMenu(m_page->requestMenu());
    menuBar()->addMenu(m_page->scenarioMenu());

    QAction *dark =
        menuBar()->addMenu(tr("&View"))->addAction(tr("&Dark theme"), Qt::CTRL | Qt::SHIFT | Qt::Key_D);
    dark->setCheckable(true);
    dark->setChecked(currentScheme() == Scheme::Dark);
    connect(dark, &QAction::toggled, this, [this](bool on) {
        applyScheme(on ? Scheme::Dark : Scheme::Light);
        m_settings.setValue("dark", on);
    });

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Redial"), this, [this] {
        QMessageBox::about(this, tr("About Redial"),
                           tr("Redial %1, on Qt %2\nAn API client that shows exactly what retries do.\n\n"
                              "Free software under the GNU GPL, version 3 or later, with no warranty.")
                               .arg(QLatin1StringView(REDIAL_VERSION), QLatin1StringView(qVersion())));
    });
}

void MainWindow::restoreLayout()
{
    if (!restoreGeometry(m_settings.value("geometry").toByteArray()))
        resize(1280, 720);
    for (QSplitter *splitter : m_page->findChildren<QSplitter *>())
        splitter->restoreState(m_settings.value(u"splitters/"_s + splitter->objectName()).toByteArray());
}

void MainWindow::restoreDraft()
{
    const Result<std::optional<StoredDrafts>> stored = m_drafts.load();
    const StoredDrafts drafts = stored && *stored ? **stored : StoredDrafts{scenarios().first().draft};
    m_page->setDraft(drafts.current);
    m_page->earlierDrafts().setDrafts(drafts.earlier);
    if (!stored)
        m_page->showError(stored.error().message);
}

void MainWindow::saveDraft()
{
    m_saveSoon.stop();
    m_drafts.save({m_page->draft(), m_page->earlierDrafts().drafts()});
}

} // namespace redial::ui
