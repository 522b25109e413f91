#pragma once

#include "core/httpfile/http_file.h"

#include <memory>

namespace redial {

/// In any folder, this file holds the defaults and variables of all that is under it.
inline constexpr QStringView DefaultsFileName = u"_defaults.http";

/// A `.http` file as it stands, on disk or in an editor. It never changes, so any thread may read it.
struct SourceFile {
    /// Absolute.
    QString path;
    HttpFile content;
    /// Side files that are not saved yet, by the path that the text gives.
    QMap<QString, QByteArray> sideFiles;
};
using SharedSource = std::shared_ptr<const SourceFile>;

/// The error names the file and the cause.
Result<SharedSource> readSource(const QString &path);

bool isRequestFile(const QString &path);
bool isDefaultsFile(const QString &path);
/// The one that is there, in whatever letter case, or else where it would be.
QString defaultsFileIn(const QString &folder);
bool isSimulationFile(const QString &path);
/// A lab's set-up, or a simulation.
bool isSetupFile(const QString &path);
enum class Setups { Skipped, Listed };
/// The `.http` and `.rest` files under a folder, in the order of a run, and without the defaults files.
Result<QStringList> findRequestFiles(const QString &folder, Setups setups = Setups::Skipped);
/// Whether a walk of a workspace passes over a folder of this name, such as `.git` or `node_modules`.
bool isSkippedFolder(QStringView name);
/// The order of a folder's files and folders in a run: `2-b` before `10-a`, whatever the case or the locale.
bool comesBefore(QStringView name, QStringView other);

/// Whether a path is the folder or is under it, going by their text alone.
bool isWithin(const QString &path, const QString &folder);

/// The workspace that a file or folder belongs to, when no one has said which.
QString workspaceRootOf(const QString &path);

} // namespace redial
