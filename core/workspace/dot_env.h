#pragma once

#include "core/workspace/environments.h"

namespace redial {

/// What a `.env` file says. Other programs share the file, so a line that cannot be read spoils no other.
struct DotEnv {
    static DotEnv parse(QString text);
    /// The error names the file and the cause.
    static Result<DotEnv> read(const QString &path);

    /// In order. Of two with one name, the later counts.
    QList<EnvironmentVariable> variables;
    /// Those that are not `NAME=value`, or whose quotes never close. Counted from 1.
    QList<int> unreadLines;
};

} // namespace redial
