#pragma once

#include "core/execution/session.h"

#include <functional>

namespace redial {

/// Adds a level that is nearer than all that it has.
void inheritFrom(Inheritance &inheritance, const SourceFile &source);

/// Settings in which those of `nearer` win.
Settings overlaid(Settings settings, const Settings &nearer);

/// As expandPolicy(), with `textOf` giving a saved policy's text once its variables are resolved.
Result<QString> expandPolicy(const QString &text, const QList<Inherited<Field>> &policies,
                             const std::function<QString(const Inherited<Field> &)> &textOf);

} // namespace redial
