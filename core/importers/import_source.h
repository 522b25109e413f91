#pragma once

#include "core/audit/audit.h"
#include "core/importers/collection.h"

namespace redial {

inline constexpr qint64 LargestImport = 256 << 20;

struct ImportSource {
    Collection collection;
    /// Of a HAR recording. Null otherwise.
    std::shared_ptr<const Audit> audit;
};

/// Tells the format by the content. It reads nothing else, and runs nothing.
Result<ImportSource> readImport(const QByteArray &content);
/// The error names the file. A collection that has no name of its own takes the file's.
Result<ImportSource> readImportFile(const QString &path);

} // namespace redial
