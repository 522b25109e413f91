#include "core/base/files.h"

#include "core/base/text.h"

#include <QFileInfo>
#include <QSaveFile>

namespace redial {
namespace {

/// A device or a pipe, which must be written to and never replaced.
bool isSpecialFile(const QString &path)
{
    const QFileInfo info(path);
    return info.exists() && !info.isFile() && !info.isDir();
}

QString writeProblem(const QFileDevice &file)
{
    return u"cannot write %1: %2"_s.arg(excerpt(file.fileName(), 200), file.errorString());
}

} // namespace

std::optional<QString> writeFile(const QString &path, const std::function<bool(QIODevice &)> &fill,
                                 FileAccess access)
{
    if (isSpecialFile(path)) {
        QFile device(path);
        if (device.open(QIODevice::WriteOnly) && fill(device) && device.flush())
            return std::nullopt;
        return writeProblem(device);
    }
    QSaveFile file(path);
    const bool opened =
        file.open(QIODevice::WriteOnly)
        && (access == FileAccess::Usual || file.setPermissions(QFile::ReadOwner | QFile::WriteOwner));
    // Qt 6.4's commit() does not notice that its own flush failed.
    if (opened && fill(file) && file.flush() && file.commit())
        return std::nullopt;
    return writeProblem(file);
}

std::optional<QString> writeFile(const QString &path, const QByteArray &content, FileAccess access)
{
    const auto fill = [&content](QIODevice &file) { return file.write(content) == content.size(); };
    return writeFile(path, fill, access);
}

std::optional<QString> whyUnwritable(const QString &path)
{
    // QSaveFile would open, and fail only on commit.
    if (path.isEmpty())
        return "the file needs a name";
    QSaveFile file(path);
    if (isSpecialFile(path) || file.open(QIODevice::WriteOnly))
        return std::nullopt;
    return writeProblem(file);
}

} // namespace redial
