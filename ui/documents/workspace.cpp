#include "ui/documents/workspace.h"

#include "core/auth/token_store.h"
#include "core/base/off_thread.h"

#include <QDesktopServices>
#include <QDir>

namespace redial::ui {

Workspace::Workspace(const QString &root, Kind kind, DraftStore &drafts)
    : m_kind(kind), m_drafts(drafts), m_session({.root = root})
{
    m_refreshSoon.setSingleShot(true);
    m_refreshSoon.setInterval(std::chrono::milliseconds(100));
    connect(&m_refreshSoon, &QTimer::timeout, this, &Workspace::refresh);
    m_session.tokens()->setBrowserOpener([](const QUrl &url) { QDesktopServices::openUrl(url); });
    if (isScratch())
        setTrusted(true);
    else
        scan();
}

QString Workspace::name() const
{
    return isScratch() ? tr("Scratch") : QDir(root()).dirName();
}

QString Workspace::shortPath(const QString &path) const
{
    return isScratch() || path == root() ? name() : QDir(root()).relativeFilePath(path);
}

void Workspace::setEnvironment(const QString &name)
{
    SessionOptions options = m_session.options();
    options.environment = name;
    m_session.setOptions(options);
    emit choicesChanged();
    emit contextChanged();
}

void Workspace::setTrusted(bool trusted)
{
    SessionOptions options = m_session.options();
    options.mayReadAnyFile = options.mayReadProcessEnvironment = trusted;
    m_session.setOptions(options);
    emit choicesChanged();
    emit contextChanged();
}

Result<SharedDocument> Workspace::open(const QString &path, Missing missing)
{
    if (SharedDocument document = find(path))
        return document;
    if (missing == Missing::StartEmpty && !QFileInfo::exists(path))
        return adopt(path, nullptr);
    const Result<SharedSource> source = readSource(path);
    if (!source)
        return std::unexpected(source.error());
    return adopt(path, *source);
}

SharedDocument Workspace::find(const QString &path) const
{
    const QList<SharedDocument> open = documents();
    const auto found = std::ranges::find(open, path, &Document::path);
    return found == open.end() ? nullptr : *found;
}

QList<SharedDocument> Workspace::documents() const
{
    QList<SharedDocument> open;
    for (const std::weak_ptr<Document> &document : m_documents) {
        if (!document.expired())
            open.append(document.lock());
    }
    return open;
}

QList<SharedDocument> Workspace::recoverDrafts()
{
    QList<SharedDocument> recovered;
    for (const DraftStore::Draft &draft : m_drafts.abandoned(root())) {
        const Result<SharedSource> source = readSource(draft.path);
        if (!find(draft.path))
            recovered.append(adopt(draft.path, source ? *source : nullptr, draft));
    }
    return recovered;
}

Result<SharedSource> Workspace::sourceOf(const QString &path) const
{
    const SharedDocument document = find(path);
    return document ? document->source() : readSource(path);
}

QList<FileOutline> Workspace::files() const
{
    QList<FileOutline> files = m_files;
    for (const SharedDocument &document : documents()) {
        if (isDefaultsFile(document->path()))
            continue;
        const auto listed = std::ranges::find(files, document->path(), &FileOutline::path);
        FileOutline &file = listed == files.end() ? files.emplace_back() : *listed;
        file = {document->path(), outlineOf(*document->source())};
    }
    return files;
}

void Workspace::setNewFolders(const QStringList &folders)
{
    m_newFolders = folders;
    emit filesChanged();
}

void Workspace::refresh()
{
    for (const SharedDocument &document : documents())
        document->checkDisk();
    m_session.forgetFiles();
    emit contextChanged();
    if (!isScratch())
        scan();
}

SharedDocument Workspace::adopt(const QString &path, const SharedSource &saved,
                                const std::optional<DraftStore::Draft> &draft)
{
    auto document =
        std::make_shared<Document>(path, saved, isScratch() ? FileAccess::OwnerOnly : FileAccess::Usual);
    m_documents.removeIf([](const std::weak_ptr<Document> &other) { return other.expired(); });
    m_documents.append(document);

    const Document *const plain = document.get();
    connect(plain, &Document::stateChanged, this,
            [this, plain, last = saved.get(), modified = false]() mutable {
                // A check of the disk that found nothing new is no reason to look at the text again.
                if (std::exchange(last, plain->source().get()) != plain->source().get()
                    || modified != plain->isModified())
                    follow(*plain);
                modified = plain->isModified();
            });
    connect(plain, &Document::closing, this, [this, plain] {
        m_session.setUnsaved(plain->path(), nullptr);
        if (!QFileInfo::exists(plain->path()))
            QMetaObject::invokeMethod(this, &Workspace::filesChanged, Qt::QueuedConnection);
        m_refreshSoon.start();
    });
    m_drafts.keep(*document, draft);
    if (!isScratch())
        watch();
    return document;
}

void Workspace::follow(const Document &document)
{
    const bool inherited = isDefaultsFile(document.path());
    m_session.setUnsaved(document.path(), document.isModified() ? document.source() : nullptr);
    if (!document.isModified())
        m_session.forgetFiles();
    if (inherited)
        emit contextChanged();
    else
        emit documentChanged(document);
}

void Workspace::scan()
{
    if (std::exchange(m_scanning, true)) {
        m_scanAgain = true;
        return;
    }
    runOffThread(
        this, [root = root(), known = m_files] { return scanWorkspace(root, known); },
        [this](const Result<QList<FileOutline>> &files) {
            m_scanning = false;
            const bool first = m_scans++ == 0;
            if (!files && first)
                emit failed(files.error().message);
            const QList<FileOutline> found = files ? *files : QList<FileOutline>();
            if (std::exchange(m_files, found) != found || first)
                emit filesChanged();
            watch();
            if (std::exchange(m_scanAgain, false))
                scan();
        });
}

void Workspace::watch()
{
    if (!m_watcher) {
        m_watcher = std::make_unique<QFileSystemWatcher>();
        for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
            connect(m_watcher.get(), changed, &m_refreshSoon, qOverload<>(&QTimer::start));
    }
    // The system has only so many watches. What they miss is found when the window is next activated.
    constexpr qsizetype MostWatches = 500;
    QSet<QString> paths{root()};
    for (const SharedDocument &document : documents())
        paths.insert(document->path());
    for (const FileOutline &file : std::as_const(m_files)) {
        if (paths.size() < MostWatches)
            paths.insert(file.path.section(u'/', 0, -2));
    }
    for (const QString &watched : m_watcher->files() + m_watcher->directories())
        paths.remove(watched);
    paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    if (!paths.isEmpty())
        m_watcher->addPaths(paths.values());
}

} // namespace redial::ui
