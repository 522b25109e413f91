#pragma once

#include "app/cli/console.h"

#include <QStringList>

namespace redial::cli {

// Each takes the arguments from its own name on.
ExitStatus send(const QStringList &arguments);
ExitStatus runFiles(const QStringList &arguments);
ExitStatus list(const QStringList &arguments);
ExitStatus plan(const QStringList &arguments);
ExitStatus listPresets(const QStringList &arguments);
ExitStatus importFile(const QStringList &arguments);
ExitStatus auditFile(const QStringList &arguments);
ExitStatus exportCode(const QStringList &arguments);
ExitStatus lab(const QStringList &arguments);
ExitStatus simulateStorm(const QStringList &arguments);

} // namespace redial::cli
