#pragma once

#include "core/importers/collection.h"

namespace redial {

struct ImportSummary {
    ImportFormat format = ImportFormat::Curl;
    QString name;
    /// Where it all went.
    QString folder;
    /// The `.http` files, from that folder.
    QStringList files;
    qsizetype requests = 0;
    qsizetype checks = 0;
    QStringList environments;
    qsizetype secrets = 0;
    QList<ImportNote> notes;

    /// "Imported a Postman collection: 32 requests in 6 files, 80 checks and captures"
    QString sentence() const;
};

/// Writes the collection into the folder or, if that has anything in it, into a new one inside it. An
/// environment alone is added to the folder's own. Nothing that is there is replaced, and after a failure
/// nothing new is left.
Result<ImportSummary> writeImport(Collection collection, const QString &folder);

/// Adds environments and variables to a folder's files. One whose name is taken gets another name, and a
/// shared variable that has a value keeps it. Both are noted.
[[nodiscard]] std::optional<QString> addEnvironments(Collection &collection, EnvironmentFiles files);

} // namespace redial
