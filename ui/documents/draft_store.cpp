#include "ui/documents/draft_store.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QTimer>
#include <QUuid>

namespace redial::ui {
namespace {

constexpr int DraftVersion = 1;

QString toBase64Text(const QByteArray &bytes)
{
    return QString::fromLatin1(bytes.toBase64());
}

QByteArray bytesIn(const QJsonValue &value)
{
    return QByteArray::fromBase64(value.toString().toLatin1());
}

QByteArray draftJson(const SourceFile &source, const QByteArray &baseDigest)
{
    QJsonObject sideFiles;
    for (const QString &name : source.sideFiles.keys())
        sideFiles.insert(name, toBase64Text(source.sideFiles[name]));
    return QJsonDocument(QJsonObject{{"version", DraftVersion},
                                     {"path", source.path},
                                     {"base", toBase64Text(baseDigest)},
                                     {"text", toBase64Text(source.content.text)},
                                     {"sideFiles", sideFiles}})
        .toJson();
}

std::shared_ptr<QLockFile> lockFor(const QString &file)
{
    auto lock = std::make_shared<QLockFile>(file + u".lock"_s);
    // Only the end of its process frees a lock, however old it is.
    lock->setStaleLockTime(0);
    return lock;
}

} // namespace

class DraftStore::Keeper : public QObject
{
public:
    Keeper(DraftStore &store, Document &document, QString file, std::shared_ptr<QLockFile> lock)
        : QObject(&document), m_store(store), m_document(document), m_file(std::move(file)),
          m_lock(std::move(lock))
    {
        m_soon.setSingleShot(true);
        m_soon.setInterval(std::chrono::milliseconds(200));
        connect(&m_soon, &QTimer::timeout, this, &Keeper::write);
        // Not restarted by each key, so that steady typing is kept too.
        connect(&document, &Document::stateChanged, this, [this] {
            if (!m_soon.isActive())
                m_soon.start();
        });
        connect(&document, &Document::closing, this, [this] {
            write();
            m_store.m_writer.waitForDone();
        });
    }

private:
    void write()
    {
        m_soon.stop();
        const SharedSource source = m_document.isModified() ? m_document.source() : nullptr;
        if (source == m_written.lock() && (source || !m_lock->isLocked()))
            return;
        m_written = source;
        QDir().mkpath(m_store.m_folder);
        if (!m_lock->isLocked())
            m_lock->tryLock();
        const QByteArray base = source ? m_document.baseDigest() : QByteArray();
        m_store.m_writer.start([store = &m_store, file = m_file, source, base] {
            if (!source)
                QFile::remove(file);
            else if (const auto problem = writeFile(file, draftJson(*source, base), FileAccess::OwnerOnly))
                emit store->failed(
                    DraftStore::tr("Unsaved edits will not survive a restart: %1").arg(*problem));
        });
    }

    DraftStore &m_store;
    Document &m_document;
    QString m_file;
    std::shared_ptr<QLockFile> m_lock;
    std::weak_ptr<const SourceFile> m_written;
    QTimer m_soon;
};

DraftStore::DraftStore(QString folder) : m_folder(std::move(folder))
{
    // One thread keeps the writes in order.
    m_writer.setMaxThreadCount(1);
}

QList<DraftStore::Draft> DraftStore::abandoned(const QString &root)
{
    QList<Draft> drafts;
    for (const QFileInfo &entry : QDir(m_folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        Draft draft{.file = entry.filePath(), .lock = lockFor(entry.filePath())};
        if (!draft.lock->tryLock())
            continue;
        const Result<FileContent> stored = contentOnDisk(draft.file);
        const QJsonObject json = QJsonDocument::fromJson(stored ? stored->value_or("") : "").object();
        if (const int version = json[u"version"].toInt(); version > DraftVersion)
            continue;
        if (!json[u"text"].isString()) {
            const QString aside = draft.file + u".damaged"_s;
            QFile::rename(draft.file, aside);
            emit failed(tr("A copy of unsaved edits could not be read. It is kept as %1").arg(aside));
            continue;
        }
        draft.path = json[u"path"].toString();
        if (!draft.path.startsWith(root + u'/') || std::ranges::contains(drafts, draft.path, &Draft::path))
            continue;
        draft.baseDigest = bytesIn(json[u"base"]);
        draft.content.text = bytesIn(json[u"text"]);
        const QJsonObject sideFiles = json[u"sideFiles"].toObject();
        for (const QString &name : sideFiles.keys())
            draft.content.sideFiles.insert(name, bytesIn(sideFiles[name]));
        drafts.append(draft);
    }
    return drafts;
}

void DraftStore::keep(Document &document, const std::optional<Draft> &recovered)
{
    const QString file = recovered
                             ? recovered->file
                             : u"%1/%2.json"_s.arg(m_folder, QUuid::createUuid().toString(QUuid::Id128));
    new Keeper(*this, document, file, recovered ? recovered->lock : lockFor(file));
    if (recovered)
        document.recover(recovered->content, recovered->baseDigest);
}

} // namespace redial::ui
