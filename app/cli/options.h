#pragma once

#include "app/cli/console.h"
#include "core/base/random.h"

#include <QCommandLineParser>

#include <optional>

namespace redial::cli {

ExitStatus printVersion();

/// Parses a command's arguments. Gives a status if the program is done: it answered them, or they were wrong.
std::optional<ExitStatus> parseOptions(QCommandLineParser &parser, const QStringList &arguments,
                                       const QList<QCommandLineOption> &options,
                                       const QStringList &repeatable = {});

QCommandLineOption seedOption();
OrExit<std::optional<Seed>> seedFrom(const QCommandLineParser &parser);

} // namespace redial::cli
