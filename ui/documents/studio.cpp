#include "ui/documents/studio.h"

#include "core/auth/cookie_keeper.h"
#include "ui/documents/samples.h"

#include <QCryptographicHash>
#include <QDir>

namespace redial::ui {
namespace {

/// Gives the folder's path with no links in it.
QString makePrivateFolder(const QString &folder)
{
    QDir().mkpath(folder);
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const QString canonical = QDir(folder).canonicalPath();
    return canonical.isEmpty() ? folder : canonical;
}

QString digestOf(const QString &root)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(root.toUtf8(), QCryptographicHash::Sha256).left(16).toHex());
}

} // namespace

Studio::Studio(const QString &dataFolder)
    : m_dataFolder(makePrivateFolder(dataFolder)),
      m_settings(m_dataFolder + u"/window.ini"_s, QSettings::IniFormat),
      m_drafts(m_dataFolder + u"/drafts"_s), m_history(m_dataFolder)
{
    // Queued, so that what goes wrong at the start is told once there is a window to tell it in.
    connect(&m_drafts, &DraftStore::failed, this, &Studio::failed, Qt::QueuedConnection);
    connect(&m_history, &History::failed, this, &Studio::failed, Qt::QueuedConnection);
    openScratch();
}

Studio::~Studio()
{
    // If this fails, the draft has it all.
    for (const SharedDocument &document : m_scratchSetups.values() + QList{m_scratchDocument}) {
        if (document && document->isModified())
            std::ignore = document->save();
    }
    m_settings.sync();
    QFile::setPermissions(m_settings.fileName(), QFile::ReadOwner | QFile::WriteOwner);
}

QString Studio::keyFor(const QString &root, const QString &name)
{
    return u"folder-%1/%2"_s.arg(digestOf(root), name);
}

Result<SharedDocument> Studio::scratchSetup(QStringView name, const QByteArray &sample)
{
    const QString path = m_scratch->root() + u'/' + name.toString();
    const bool isNew = !QFileInfo::exists(path) && !m_scratch->find(path);
    Result<SharedDocument> opened = m_scratch->open(path, Workspace::Missing::StartEmpty);
    if (opened)
        m_scratchSetups[name.toString()] = *opened;
    if (opened && isNew) {
        (*opened)->replaceText({sample});
        (*opened)->undoStack().clear();
    }
    return opened;
}

void Studio::openFolder(const QString &root)
{
    constexpr qsizetype MostRecent = 10;
    if (m_folder)
        emit folderClosing();
    m_folder.reset();
    m_settings.setValue("folder", root);
    if (!root.isEmpty()) {
        m_folder = makeWorkspace(root, Workspace::Kind::Folder);
        QStringList recent = recentFolders();
        recent.removeAll(root);
        m_settings.setValue("recent", QStringList{root} + recent.mid(0, MostRecent - 1));
    }
    emit folderOpened();
}

QStringList Studio::recentFolders() const
{
    return m_settings.value("recent").toStringList();
}

void Studio::refresh()
{
    m_scratch->refresh();
    if (m_folder)
        m_folder->refresh();
}

std::unique_ptr<Workspace> Studio::makeWorkspace(const QString &root, Workspace::Kind kind)
{
    auto workspace = std::make_unique<Workspace>(root, kind, m_drafts);
    Workspace *const plain = workspace.get();
    plain->setEnvironment(m_settings.value(keyFor(root, "environment")).toString());
    if (m_settings.value(keyFor(root, "trusted")).toBool())
        plain->setTrusted(true);
    connect(plain, &Workspace::choicesChanged, this, [this, plain] {
        m_settings.setValue(keyFor(plain->root(), "environment"), plain->environment());
        m_settings.setValue(keyFor(plain->root(), "trusted"), plain->isTrusted());
    });
    connect(plain, &Workspace::failed, this, &Studio::failed, Qt::QueuedConnection);
    const auto *cookies = new CookieKeeper(plain->session().cookies(),
                                           u"%1/cookies-%2.json"_s.arg(m_dataFolder, digestOf(root)), plain);
    connect(cookies, &CookieKeeper::failed, plain, &Workspace::failed);

    return workspace;
}

void Studio::openScratch()
{
    const QString root = makePrivateFolder(m_dataFolder + u"/scratch"_s);
    const QString path = root + u"/scratch.http"_s;
    m_scratch = makeWorkspace(root, Workspace::Kind::Scratch);
    m_recovered = m_scratch->recoverDrafts();
    const bool isNew = !QFileInfo::exists(path) && !m_scratch->find(path);
    Result<SharedDocument> opened = m_scratch->open(path, Workspace::Missing::StartEmpty);
    // A file that cannot be read is left alone, and another takes its place.
    for (int number = 2; !opened; ++number) {
        emit m_scratch->failed(
            tr("The scratch requests could not be opened: %1").arg(opened.error().message));
        opened = m_scratch->open(u"%1/scratch-%2.http"_s.arg(root, QString::number(number)),
                                 Workspace::Missing::StartEmpty);
    }
    m_scratchDocument = *opened;
    for (const QStringView name : {ScratchLab, ScratchSimulation})
        m_scratchSetups[name.toString()] = m_scratch->find(root + u'/' + name.toString());
    if (isNew) {
        m_scratchDocument->replaceText({scenarios().first().text});
        m_scratchDocument->undoStack().clear();
    }
}

} // namespace redial::ui
