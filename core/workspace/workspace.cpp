#include "core/workspace/workspace.h"

#include "core/base/text.h"
#include "core/workspace/environments.h"
#include "core/workspace/file_reading.h"

#include <QDir>
#include <QSet>

namespace redial {
namespace {

/// Takes one character, or a whole number without its leading zeros.
QStringView takeSortUnit(QStringView &name)
{
    const auto isDigit = [](QChar c) { return c >= u'0' && c <= u'9'; };
    const qsizetype digits = std::ranges::find_if_not(name, isDigit) - name.begin();
    QStringView unit = name.first(std::max<qsizetype>(digits, 1));
    name = name.sliced(unit.size());
    while (unit.size() > 1 && unit.front() == u'0')
        unit = unit.sliced(1);
    return unit;
}

/// Sorted backwards, to be taken from the end of a stack.
QFileInfoList entriesToWalk(const QString &folder, Setups setups)
{
    QFileInfoList entries =
        QDir(folder).entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot, QDir::Unsorted);
    entries.removeIf([setups](const QFileInfo &entry) {
        const QString name = entry.fileName();
        const bool isWanted =
            (isRequestFile(name) && !isDefaultsFile(name)) || (setups == Setups::Listed && isSetupFile(name));
        return entry.isDir() ? isSkippedFolder(name) : !isWanted;
    });
    std::ranges::sort(entries, [](const QFileInfo &a, const QFileInfo &b) {
        return comesBefore(b.fileName(), a.fileName());
    });
    return entries;
}

bool marksWorkspace(const QDir &folder)
{
    const std::array names{DefaultsFileName, PublicEnvironmentsFile, PrivateEnvironmentsFile, DotEnvFile};
    return std::ranges::any_of(
        names, [&folder](QStringView name) { return QFileInfo(folder.filePath(name.toString())).isFile(); });
}

} // namespace

Result<SharedSource> readSource(const QString &path)
{
    const Result<QByteArray> text = readWholeFile(path, LargestSourceFile);
    if (!text)
        return std::unexpected(text.error());
    return std::make_shared<const SourceFile>(
        SourceFile{QFileInfo(path).absoluteFilePath(), HttpFile::parse(*text)});
}

bool isRequestFile(const QString &path)
{
    return path.endsWith(u".http", Qt::CaseInsensitive) || path.endsWith(u".rest", Qt::CaseInsensitive);
}

bool isDefaultsFile(const QString &path)
{
    return sameWord(QFileInfo(path).fileName(), DefaultsFileName);
}

QString defaultsFileIn(const QString &folder)
{
    const QDir directory(folder);
    const QString usual = DefaultsFileName.toString();
    return directory.filePath(
        directory.exists(usual) ? usual : directory.entryList({usual}, QDir::Files).value(0, usual));
}

bool isSimulationFile(const QString &path)
{
    return path.endsWith(u".sim", Qt::CaseInsensitive);
}

bool isSetupFile(const QString &path)
{
    return path.endsWith(u".lab", Qt::CaseInsensitive) || isSimulationFile(path);
}

bool isSkippedFolder(QStringView name)
{
    return name.startsWith(u'.') || name == u"node_modules";
}

bool comesBefore(QStringView name, QStringView other)
{
    QStringView left = name;
    QStringView right = other;
    while (!left.isEmpty() && !right.isEmpty()) {
        const QStringView a = takeSortUnit(left);
        const QStringView b = takeSortUnit(right);
        if (a.front().isDigit() && b.front().isDigit() && a.size() != b.size())
            return a.size() < b.size();
        if (const int order = a.compare(b, Qt::CaseInsensitive); order != 0)
            return order < 0;
    }
    return left.size() == right.size() ? name < other : left.isEmpty();
}

bool isWithin(const QString &path, const QString &folder)
{
    return !folder.isEmpty() && path.startsWith(folder)
           && (path.size() == folder.size() || folder.endsWith(u'/') || path[folder.size()] == u'/');
}

Result<QStringList> findRequestFiles(const QString &folder, Setups setups)
{
    const QFileInfo top(QDir(folder).absolutePath());
    if (!top.isDir())
        return std::unexpected(Diagnostic{u"%1 is not a folder"_s.arg(excerpt(folder, 200))});
    const QString realTop = top.canonicalFilePath();

    QStringList files;
    QSet<QString> walked;
    QFileInfoList waiting{top};
    while (!waiting.isEmpty()) {
        const QFileInfo entry = waiting.takeLast();
        if (!entry.isDir()) {
            files.append(entry.filePath());
            continue;
        }
        // A folder that is walked under its own name is not walked again through a link.
        const QString real = entry.canonicalFilePath();
        const bool leadsBack = entry.isSymLink() && (isWithin(real, realTop) || isWithin(realTop, real));
        if (walked.contains(real) || (leadsBack && !walked.isEmpty()))
            continue;
        if (!entry.isReadable())
            return std::unexpected(Diagnostic{
                u"cannot read the folder %1: Permission denied"_s.arg(excerpt(entry.filePath(), 200))});
        walked.insert(real);
        waiting.append(entriesToWalk(entry.filePath(), setups));
    }
    return files;
}

QString workspaceRootOf(const QString &path)
{
    const QFileInfo start(path);
    QDir folder(QDir::cleanPath(start.isDir() ? start.absoluteFilePath() : start.absolutePath()));
    QString root = folder.path();
    const QString home = QDir::home().canonicalPath();
    while (!folder.isRoot() && folder.canonicalPath() != home) {
        // Anyone could have put defaults in a folder such as /tmp.
        if (marksWorkspace(folder) && !QFileInfo(folder.path()).permission(QFile::WriteOther))
            root = folder.path();
        if (folder.exists(u".git"_s) || !folder.cdUp())
            break;
    }
    return root;
}

} // namespace redial
