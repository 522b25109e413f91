#include "core/net/upload_device.h"

#include <QFileInfo>

namespace redial {
namespace {

Failure fileChanged(const FileSnapshot &file)
{
    return {FailureKind::File,
            u"%1 has changed or gone since the request began"_s.arg(excerpt(file.path, 200))};
}

} // namespace

UploadDevice::UploadDevice(const RequestBody &body, QObject *parent) : QIODevice(parent), m_body(body)
{
    qint64 end = 0;
    for (const RequestBody::Piece &piece : body.pieces)
        m_ends.append(end += RequestBody::sizeOf(piece));
    QIODevice::open(QIODevice::ReadOnly | QIODevice::Unbuffered);
}

void UploadDevice::noteTaken(qint64 bytes)
{
    m_taken = bytes;
    if (std::exchange(m_starved, false))
        emit readyRead();
}

std::optional<Failure> UploadDevice::findChange(const RequestBody &body)
{
    for (const RequestBody::Piece &piece : body.pieces) {
        const auto *file = std::get_if<FileSnapshot>(&piece);
        if (!file)
            continue;
        if (const QFileInfo now(file->path); now.size() != file->size || now.lastModified() != file->modified)
            return fileChanged(*file);
    }
    return std::nullopt;
}

qint64 UploadDevice::readData(char *data, qint64 most)
{
    constexpr qint64 MostAhead = 4 << 20;
    const qint64 position = pos();
    if (position >= size())
        return -1;
    m_starved = position > m_taken + MostAhead;
    if (m_starved)
        return 0;

    const qsizetype index = std::ranges::upper_bound(m_ends, position) - m_ends.begin();
    const RequestBody::Piece &piece = m_body.pieces.at(index);
    const qint64 offset = position - (m_ends[index] - RequestBody::sizeOf(piece));
    const qint64 count = std::min(most, m_ends[index] - position);
    if (const auto *file = std::get_if<FileSnapshot>(&piece))
        return readFile(*file, offset, data, count);
    std::copy_n(std::get<QByteArray>(piece).constData() + offset, count, data);
    return count;
}

qint64 UploadDevice::readFile(const FileSnapshot &snapshot, qint64 offset, char *data, qint64 count)
{
    if (m_file.fileName() != snapshot.path) {
        m_file.close();
        m_file.setFileName(snapshot.path);
    }
    const bool open = m_file.isOpen() || m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    if (open && m_file.seek(offset) && m_file.read(data, count) == count)
        return count;
    emit failed(fileChanged(snapshot));
    return 0;
}

} // namespace redial
