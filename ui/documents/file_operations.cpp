#include "ui/documents/file_operations.h"

#include <QDir>

namespace redial::ui {
namespace {

std::optional<QString> whyTaken(const Workspace &workspace, const QString &path)
{
    const QFileInfo entry(path);
    if (entry.exists() || entry.isSymLink() || workspace.find(path))
        return QObject::tr("%1 is there already").arg(workspace.shortPath(path));
    return std::nullopt;
}

QString withSuffixOf(Entry entry, const QString &path)
{
    const auto endingIn = [&path](const QString &suffix) {
        return path.endsWith(suffix, Qt::CaseInsensitive) ? path : path + suffix;
    };
    switch (entry) {
    case Entry::File: return isRequestFile(path) ? path : path + u".http"_s;
    case Entry::Setup: return endingIn(u".lab"_s);
    case Entry::Simulation: return endingIn(u".sim"_s);
    case Entry::Folder: break;
    }
    return path;
}

/// A file's bodies must be beside it, wherever it goes. They are copied, since another file may name them
/// too.
std::optional<QString> copySideFiles(const SourceFile &source, const QString &to)
{
    for (qsizetype index = 0; index < source.content.requests.size(); ++index) {
        const BodySpec body = formOf(source.content, index).body;
        const QString side = SideFiles::pathOf(source.path, body.path);
        const QString copy = SideFiles::pathOf(to, body.path);
        const FileContent content =
            isInSideFile(body) ? SideFiles().read(source.path, body.path) : std::nullopt;
        if (!content || side == copy)
            continue;
        const Result<FileContent> there = contentOnDisk(copy);
        const bool same = there && *there == content;
        if (!same && !QFile::copy(side, copy))
            return QObject::tr("A request's body could not be copied to %1").arg(copy);
    }
    return std::nullopt;
}

} // namespace

Result<QString> pathForName(const QString &folder, const QString &name, Entry entry)
{
    const QString trimmed = name.trimmed();
    if (trimmed.isEmpty())
        return std::unexpected(Diagnostic{QObject::tr("Type a name")});
    if (trimmed.contains(u'/') || trimmed.contains(u'\\') || firstControl(trimmed) >= 0)
        return std::unexpected(Diagnostic{QObject::tr("A name cannot have a slash or a control character")});
    if (trimmed.startsWith(u'.') || (entry == Entry::Folder && isSkippedFolder(trimmed)))
        return std::unexpected(
            Diagnostic{QObject::tr("A workspace does not show that name; choose another")});
    const QString whole = withSuffixOf(entry, folder + u'/' + trimmed);
    if (isDefaultsFile(whole))
        return std::unexpected(Diagnostic{QObject::tr("That name is kept for the folder's defaults")});
    return whole;
}

std::optional<QString> createFile(Workspace &workspace, const QString &path, const Content &content)
{
    if (std::optional<QString> problem = whyTaken(workspace, path))
        return problem;
    Document file(path, nullptr, FileAccess::Usual);
    file.apply({{{}, content.text}}, Document::Edit::Single, content.sideFiles);
    std::optional<QString> problem = file.save();
    workspace.refresh();
    return problem;
}

std::optional<QString> createFolder(Workspace &workspace, const QString &path)
{
    if (!QFileInfo(path).isDir() && !QDir().mkdir(path))
        return whyTaken(workspace, path).value_or(QObject::tr("%1 could not be made").arg(path));
    workspace.setNewFolders(workspace.newFolders() + QStringList{path});
    return std::nullopt;
}

std::optional<QString> movePath(Workspace &workspace, const QString &from, const QString &to)
{
    if (from == to)
        return std::nullopt;
    if (isWithin(to, from))
        return QObject::tr("A folder cannot go into itself");
    if (std::optional<QString> problem = whyTaken(workspace, to))
        return problem;
    if (const Result<SharedSource> source = workspace.sourceOf(from)) {
        if (std::optional<QString> problem = copySideFiles(**source, to))
            return problem;
    }
    if (QFile entry(from); !entry.rename(to))
        return QObject::tr("%1 could not be moved: %2").arg(workspace.shortPath(from), entry.errorString());

    const auto moved = [&](const QString &path) {
        return isWithin(path, from) ? to + path.mid(from.size()) : path;
    };
    for (const SharedDocument &document : workspace.documents()) {
        if (isWithin(document->path(), from)) {
            workspace.session().setUnsaved(document->path(), nullptr);
            document->setPath(moved(document->path()));
        }
    }
    QStringList folders = workspace.newFolders();
    std::ranges::transform(folders, folders.begin(), moved);
    workspace.setNewFolders(folders);
    workspace.refresh();
    return std::nullopt;
}

Result<QString> duplicateFile(Workspace &workspace, const QString &path)
{
    const Result<SharedDocument> original = workspace.open(path);
    if (!original)
        return std::unexpected(original.error());
    const QFileInfo file(path);
    QString copy;
    for (int number = 2; copy.isEmpty() || whyTaken(workspace, copy); ++number)
        copy = u"%1/%2-%3.%4"_s.arg(file.path(), file.completeBaseName(), QString::number(number),
                                    file.suffix());
    const Content content =
        (*original)->copyFor(Document(copy, nullptr, FileAccess::Usual), (*original)->file().text);
    if (const std::optional<QString> problem = createFile(workspace, copy, content))
        return std::unexpected(Diagnostic{*problem});
    return copy;
}

std::optional<QString> trashPath(Workspace &workspace, const QString &path)
{
    for (const SharedDocument &document : workspace.documents()) {
        if (isWithin(document->path(), path) && document->isModified()) {
            return QObject::tr("%1 has edits that the trash would not keep. Save it, or close it, first.")
                .arg(workspace.shortPath(document->path()));
        }
    }
    if (QFile entry(path); !entry.moveToTrash()) {
        return QObject::tr("%1 could not be moved to the trash, and is still there: %2")
            .arg(workspace.shortPath(path), entry.errorString());
    }
    QStringList folders = workspace.newFolders();
    folders.removeIf([&path](const QString &folder) { return isWithin(folder, path); });
    workspace.setNewFolders(folders);
    return std::nullopt;
}

} // namespace redial::ui
