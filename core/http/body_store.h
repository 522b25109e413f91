#pragma once

#include <QByteArray>
#include <QMutex>
#include <QString>

#include <functional>
#include <memory>
#include <optional>

class QTemporaryFile;

namespace redial {

/// A response body: in memory while small, then in a temporary file that only its owner can read.
/// One thread may append while others read.
class BodyStore
{
public:
    static constexpr qint64 MostInMemory = 1 << 20;

    BodyStore();
    ~BodyStore();
    Q_DISABLE_COPY_MOVE(BodyStore)

    /// Returns the reason if the bytes could not be stored.
    [[nodiscard]] std::optional<QString> append(const QByteArray &bytes);

    qint64 size() const;
    QByteArray read(qint64 offset, qint64 count) const;
    QByteArray readAll() const { return read(0, size()); }

    /// Hands over the body piece by piece. False if `consume` returned false, or the body could not be read.
    bool forEachChunk(const std::function<bool(const QByteArray &)> &consume) const;

    /// Replaces the file only once the whole body is written. Returns the reason if it could not.
    [[nodiscard]] std::optional<QString> saveAs(const QString &path) const;
    /// The same for its last use: where it can, it renames its temporary file in place of copying it.
    [[nodiscard]] std::optional<QString> handOverTo(const QString &path) const;

private:
    mutable QMutex m_mutex;
    QByteArray m_memory;
    std::unique_ptr<QTemporaryFile> m_file;
    qint64 m_size = 0;
};

} // namespace redial
