#include "core/execution/file_guard.h"

#include <QDir>

#include <filesystem>

namespace redial {

QString realPathOf(const QString &path)
{
    if (path.isEmpty() || !path.isValidUtf16())
        return {};
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(path.toStdU16String(), error);
    return error ? QString() : QString::fromStdU16String(real.generic_u16string());
}

FileGuard::FileGuard(const SessionOptions &options)
    : m_root(options.root), m_admitsAll(options.mayReadAnyFile)
{
    for (const QString &root : options.fileRoots + QStringList{options.root}) {
        if (!root.isEmpty())
            m_realRoots.append(QDir(root).canonicalPath());
    }
}

Result<QString, Refusal> FileGuard::admit(const QString &path, const QString &file) const
{
    if (firstControl(path) >= 0)
        return std::unexpected(Refusal{"A file's path has a line break or control character; remove it"});
    const QDir folder(file.isEmpty() ? m_root : QFileInfo(file).path());
    const QString whole = QDir(folder.absolutePath()).filePath(path);
    // Past a missing folder, `..` is resolved by its text alone, and may come to a link.
    const QString real = realPathOf(realPathOf(whole));
    if (real.isEmpty())
        return std::unexpected(Refusal{u"The path %1 cannot be followed"_s.arg(excerpt(path, 200))});
    if (m_admitsAll
        || std::ranges::any_of(m_realRoots, [&real](const QString &root) { return isWithin(real, root); }))
        return real;
    return std::unexpected(Refusal{
        u"%1 leads outside the workspace, where requests need permission to read"_s.arg(excerpt(path, 200)),
        SendProblem::Need::Trust});
}

} // namespace redial
