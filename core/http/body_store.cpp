#include "core/http/body_store.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTemporaryFile>

#include <filesystem>

namespace redial {

BodyStore::BodyStore() = default;
BodyStore::~BodyStore() = default;

std::optional<QString> BodyStore::append(const QByteArray &bytes)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_file && m_size + bytes.size() <= MostInMemory) {
        m_memory += bytes;
        m_size += bytes.size();
        return std::nullopt;
    }

    const auto reason = [](const QFile &file) {
        return u"cannot store the body in %1: %2"_s.arg(QDir::tempPath(), file.errorString());
    };
    if (!m_file) {
        auto file = std::make_unique<QTemporaryFile>(QDir::temp().filePath("redial-body"));
        if (!file->open() || file->write(m_memory) != m_memory.size())
            return reason(*file);
        // Whichever thread lets go of the body last destroys the file.
        file->moveToThread(nullptr);
        m_file = std::move(file);
        m_memory.clear();
    }
    if (!m_file->seek(m_size) || m_file->write(bytes) != bytes.size() || !m_file->flush())
        return reason(*m_file);
    m_size += bytes.size();
    return std::nullopt;
}

qint64 BodyStore::size() const
{
    const QMutexLocker lock(&m_mutex);
    return m_size;
}

QByteArray BodyStore::read(qint64 offset, qint64 count) const
{
    const QMutexLocker lock(&m_mutex);
    if (offset < 0 || offset >= m_size || count <= 0)
        return {};
    if (!m_file)
        return m_memory.mid(offset, count);
    return m_file->seek(offset) ? m_file->read(std::min(count, m_size - offset)) : QByteArray();
}

bool BodyStore::forEachChunk(const std::function<bool(const QByteArray &)> &consume) const
{
    // A multiple of three, so that chunks in Base64 join up.
    constexpr qint64 ChunkSize = 3 << 16;
    const qint64 end = size();
    for (qint64 offset = 0; offset < end; offset += ChunkSize) {
        const qint64 count = std::min(ChunkSize, end - offset);
        const QByteArray chunk = read(offset, count);
        if (chunk.size() != count || !consume(chunk))
            return false;
    }
    return true;
}

std::optional<QString> BodyStore::saveAs(const QString &path) const
{
    return writeFile(path, [this](QIODevice &file) {
        return forEachChunk([&file](const QByteArray &chunk) { return file.write(chunk) == chunk.size(); });
    });
}

std::optional<QString> BodyStore::handOverTo(const QString &path) const
{
    const QFileInfo target(path);
    if (!m_file || target.isSymLink() || (target.exists() && !target.isFile()))
        return saveAs(path);
    // A new file shows what permissions the user's files get.
    QTemporaryDir beside(target.dir().filePath(u".redial-XXXXXX"_s));
    QFile model(target.exists() ? path : beside.filePath(u"new"_s));
    if (!beside.isValid() || !model.open(QIODevice::Append))
        return saveAs(path);

    // Unlike Qt's rename, this one replaces a file, and never turns into a copy.
    std::error_code error;
    QFile moved(beside.filePath(u"body"_s));
    std::filesystem::rename(QFileInfo(m_file->fileName()).filesystemFilePath(), moved.filesystemFileName(),
                            error);
    const bool isReady = !error && moved.setPermissions(model.permissions());
    if (isReady)
        std::filesystem::rename(moved.filesystemFileName(), target.filesystemFilePath(), error);
    return isReady && !error ? std::nullopt : saveAs(path);
}

} // namespace redial
