#pragma once

#include "core/execution/batch.h"

#include <QHash>

namespace redial {

/// A variable as a file gives it.
struct Definition {
    enum class Kind { File, Environment, DotEnv };

    QString value;
    QString file;
    int line = 0;
    Kind kind = Kind::File;
    bool isSecret = false;
    /// The environment that it is in, which may be the shared one.
    QString environment;

    /// "orders.http, line 3"
    QString origin() const;
};

/// The names that some `.http` files declare.
struct Declarations {
    /// A later file's names win.
    void add(const SharedSource &source);

    /// For each name, in order.
    QHash<QString, QList<Definition>> variables;
    QHash<QString, BatchItem> requests;
    /// The requests that capture variables.
    QHash<QString, BatchItem> capturers;
};

/// What a file gets from other `.http` files.
struct Heritage {
    Inheritance inheritance;
    Declarations declarations;
    /// By path, all that have been taken in.
    QHash<QString, SharedSource> sources;
    std::optional<SendProblem> problem;
};

/// What the environment files of a folder, and of those above it, give in the chosen environment.
struct FolderEnvironment {
    /// Null if there is none.
    const Definition *find(const QString &name) const;

    QStringList names;
    QHash<QString, Definition> chosen;
    QHash<QString, Definition> shared;
    QHash<QString, Definition> dotEnv;
    /// For each variable of the other environments, one that has it.
    QHash<QString, QString> elsewhere;
    /// "line 3 of .env", if there is one that could not be read.
    QString unreadLine;
    Secrets secrets;
    std::optional<SendProblem> problem;
};

/// All that the requests of one file can see.
struct FileScope {
    /// The definition that holds at a line, or the one that `replaced` took the place of. Null if there is
    /// none.
    const Definition *variableAt(const QString &name, int line) const;
    const Definition *variableBefore(const QString &name, const Definition &replaced) const;
    /// Null if there is none.
    const BatchItem *requestNamed(const QString &name) const;
    const BatchItem *capturerOf(const QString &name) const;

    SharedSource source;
    Declarations own;
    /// Its inheritance has the file's own defaults too.
    Heritage heritage;
    std::shared_ptr<const FolderEnvironment> environment;
    /// The credentials that its requests write out, once they have been asked for.
    mutable std::optional<Secrets> credentials;
};

} // namespace redial
