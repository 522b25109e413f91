#pragma once

#include "core/importers/collection.h"

#include <QMap>

namespace redial {

/// The content of each `.http` file and side file, by a relative path that holds no `..`.
Result<QMap<QString, QByteArray>> collectionFiles(const Collection &collection);

/// Lower-case letters, digits and hyphens, and never empty.
QString fileNameFor(const QString &name);

} // namespace redial
