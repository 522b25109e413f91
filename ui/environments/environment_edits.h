#pragma once

#include "core/workspace/environments.h"

namespace redial::ui {

/// What the user sees: `$shared` is "All environments".
QString environmentTitle(const QString &name);

/// Why each variable cannot be saved. Empty for those that can, and for blank rows, which are dropped.
QStringList problemsOf(const QList<EnvironmentVariable> &variables);

/// Carries the changes that made `mine` out of `base` over to `theirs`. Where both changed a variable, mine
/// wins, except that what they made secret stays so. What one removed and the other changed is kept.
QList<Environment> mergeEnvironmentEdits(const QList<Environment> &base, const QList<Environment> &mine,
                                         const QList<Environment> &theirs);

} // namespace redial::ui
