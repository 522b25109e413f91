#pragma once

#include "ui/documents/workspace.h"

/// Changes to a workspace's files. None replaces a file that is there, and each returns the reason if it
/// fails.
namespace redial::ui {

enum class Entry { Setup, Simulation, File, Folder };

/// The path of a typed name within a folder. A file's name gains its kind's suffix if it needs it.
Result<QString> pathForName(const QString &folder, const QString &name, Entry entry);

[[nodiscard]] std::optional<QString> createFile(Workspace &workspace, const QString &path,
                                                const Content &content);
[[nodiscard]] std::optional<QString> createFolder(Workspace &workspace, const QString &path);
/// Renames or moves a file or a folder. Open documents follow it, with their edits.
[[nodiscard]] std::optional<QString> movePath(Workspace &workspace, const QString &from, const QString &to);
/// Copies a file as it stands in the editor, and gives the copy's path.
Result<QString> duplicateFile(Workspace &workspace, const QString &path);
[[nodiscard]] std::optional<QString> trashPath(Workspace &workspace, const QString &path);

} // namespace redial::ui
