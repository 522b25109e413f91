#pragma once

#include "app/cli/console.h"

#include <QCommandLineParser>

#include <optional>

namespace redial::cli {

ExitStatus printVersion();

/// Parses a command's arguments. Gives a status if the program is done: it answered them, or they were wrong.
std::optional<ExitStatus> parseOptions(QCommandLineParser &parser, const QStringList &arguments,
                                       const QList<QCommandLineOption> &options,
                                       const QStringList &repeatable = {});

} // namespace redial::cli
