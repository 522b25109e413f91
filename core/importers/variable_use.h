#pragma once

#include "core/importers/collection.h"

#include <QSet>

namespace redial {

QStringList variablesIn(const QString &text);
QSet<QString> variablesUsedIn(const ImportedFile &file);
/// Its own, and those that its requests capture.
QSet<QString> variablesSetIn(const ImportedFile &file);

/// Puts first among the notes one that names the variables that are used and have no value.
void noteMissingVariables(Collection &collection);

} // namespace redial
