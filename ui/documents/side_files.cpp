#include "ui/documents/side_files.h"

#include "core/base/text.h"

#include <QDir>

namespace redial::ui {
namespace {

constexpr qint64 LargestSideFile = 8 << 20;

FileContent sideContent(const QString &path)
{
    return contentOnDisk(path).value_or(std::nullopt);
}

} // namespace

Result<FileContent> contentOnDisk(const QString &path)
{
    const QFileInfo info(path);
    if (!info.exists())
        return FileContent();
    if (!info.isFile())
        return std::unexpected(Diagnostic{u"%1 is not a regular file"_s.arg(path)});
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(Diagnostic{u"cannot read %1: %2"_s.arg(path, file.errorString())});
    return FileContent(file.readAll());
}

bool isInSideFile(const BodySpec &body)
{
    return (body.kind == BodyKind::Json || body.kind == BodyKind::Text) && !body.path.isEmpty();
}

FileContent SideFiles::read(const QString &owner, const QString &name)
{
    if (m_edited.contains(name) && m_onDisk.value(name) != m_edited[name])
        return m_edited[name];
    const QFileInfo file(pathOf(owner, name));
    if (file.canonicalPath() != QFileInfo(owner).dir().canonicalPath() || file.size() > LargestSideFile)
        return std::nullopt;
    m_edited.remove(name);
    const FileContent content = sideContent(file.filePath());
    m_onDisk.insert(name, content);
    if (content && !content->isValidUtf8())
        return std::nullopt;
    return content;
}

void SideFiles::set(const QString &name, const FileContent &content)
{
    if (content)
        m_edited.insert(name, *content);
    else
        m_edited.remove(name);
}

QString SideFiles::freeName(const QString &owner, const QByteArray &text)
{
    for (int number = 1;; ++number) {
        const QString name =
            u"./%1-%2.body"_s.arg(QFileInfo(owner).completeBaseName(), QString::number(number));
        const QFileInfo file(pathOf(owner, name));
        if (!text.contains(name.toUtf8()) && !file.exists() && !file.isSymLink())
            return name;
    }
}

QMap<QString, QByteArray> SideFiles::unsaved(const QByteArray &text) const
{
    QMap<QString, QByteArray> files = m_edited;
    files.removeIf([&](QMap<QString, QByteArray>::iterator file) {
        return m_onDisk.value(file.key()) == *file || !text.contains(file.key().toUtf8());
    });
    return files;
}

bool SideFiles::changedOutside(const QString &owner, const QByteArray &text) const
{
    return std::ranges::any_of(unsaved(text).keys(), [&](const QString &name) {
        const FileContent content = sideContent(pathOf(owner, name));
        return content && content != m_onDisk.value(name) && content != m_edited[name];
    });
}

void SideFiles::acceptDisk(const QString &owner)
{
    for (const QString &name : m_edited.keys())
        m_onDisk.insert(name, sideContent(pathOf(owner, name)));
}

QString SideFiles::pathOf(const QString &owner, const QString &name)
{
    return QDir::cleanPath(QFileInfo(owner).dir().absoluteFilePath(name));
}

} // namespace redial::ui
