#pragma once

#include "app/cli/console.h"
#include "core/execution/batch.h"

#include <QCommandLineParser>

namespace redial::cli {

/// Files that follow one another on the command line and share a workspace.
struct Stage {
    std::shared_ptr<Session> session;
    QList<SharedSource> sources;
    /// Their requests, less those that --name leaves out.
    QList<BatchItem> items;
};

/// The options of `run`, `list` and `export`, and those of them that can be repeated.
QList<QCommandLineOption> selectionOptions();
QStringList repeatableSelectionOptions();

/// Reads the files that the arguments name, which must have a request. `options` holds what only one of the
/// commands sets.
OrExit<QList<Stage>> selectRequests(const QCommandLineParser &parser, SessionOptions options = {});

/// What is wrong with a file or its environments, apart from its requests: masked, each with its file and
/// line.
QStringList warningsOfFile(Session &session, const SharedSource &source);
void printFileWarnings(const QList<Stage> &stages);

qsizetype requestCount(const QList<Stage> &stages);

} // namespace redial::cli
