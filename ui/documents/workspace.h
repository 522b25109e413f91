#pragma once

#include "core/execution/session.h"
#include "ui/documents/draft_store.h"
#include "ui/documents/outline.h"
#include "ui/documents/place.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace redial::ui {

using SharedDocument = std::shared_ptr<Document>;

/// An open folder of `.http` files: what is in it, the documents being edited, and the session that sends
/// them. Its documents and runs must not outlive it.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// The scratch workspace is Redial's own folder, whose one file needs no saving.
    enum class Kind { Folder, Scratch };

    Workspace(const QString &root, Kind kind, DraftStore &drafts);

    const QString &root() const { return m_session.options().root; }
    bool isScratch() const { return m_kind == Kind::Scratch; }
    QString name() const;
    /// A path as it is shown: from the root.
    QString shortPath(const QString &path) const;

    Session &session() { return m_session; }
    QString environment() const { return m_session.options().environment; }
    void setEnvironment(const QString &name);
    bool isTrusted() const { return m_session.options().mayReadAnyFile; }
    void setTrusted(bool trusted);

    enum class Missing { Refuse, StartEmpty };
    /// All who open a file share one document.
    Result<SharedDocument> open(const QString &path, Missing missing = Missing::Refuse);
    /// Null unless it is open.
    SharedDocument find(const QString &path) const;
    QList<SharedDocument> documents() const;
    /// Opens the files whose edits an earlier instance left unsaved.
    QList<SharedDocument> recoverDrafts();
    /// The open document's text, or else the disk's.
    Result<SharedSource> sourceOf(const QString &path) const;

    /// As of the last scan, with open documents as they now stand.
    QList<FileOutline> files() const;
    /// Folders to show though they hold no requests yet.
    const QStringList &newFolders() const { return m_newFolders; }
    void setNewFolders(const QStringList &folders);
    bool hasScanned() const { return m_scans > 0; }
    /// Looks for what other programs have changed.
    void refresh();

signals:
    void filesChanged();
    void documentChanged(const redial::ui::Document &document);
    /// Variables or what requests inherit may have changed.
    void contextChanged();
    /// The environment or the trust.
    void choicesChanged();
    void failed(const QString &message);

private:
    SharedDocument adopt(const QString &path, const SharedSource &saved,
                         const std::optional<DraftStore::Draft> &draft = std::nullopt);
    void follow(const Document &document);

    void scan();
    void watch();

    Kind m_kind;
    DraftStore &m_drafts;
    Session m_session;
    QList<std::weak_ptr<Document>> m_documents;
    QList<FileOutline> m_files;
    QStringList m_newFolders;

    std::unique_ptr<QFileSystemWatcher> m_watcher;
    QTimer m_refreshSoon;

    qint64 m_scans = 0;
    bool m_scanning = false;
    bool m_scanAgain = false;
};

} // namespace redial::ui
