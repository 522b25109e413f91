#pragma once

#include "core/base/result.h"

#include <QMap>
#include <QStringList>

namespace redial {

inline constexpr QStringView PublicEnvironmentsFile = u"http-client.env.json";
inline constexpr QStringView PrivateEnvironmentsFile = u"http-client.private.env.json";
/// Its variables hold in every environment.
inline constexpr QStringView SharedEnvironment = u"$shared";

struct EnvironmentVariable {
    QString name;
    QString value;
    /// It is in the private file.
    bool isSecret = false;

    bool operator==(const EnvironmentVariable &) const = default;
};

struct Environment {
    QString name;
    QList<EnvironmentVariable> variables;

    bool operator==(const Environment &) const = default;
};

/// The two environment files of one folder.
struct EnvironmentFiles {
    /// Missing files hold nothing. The error names the file, the line and the cause.
    static Result<EnvironmentFiles> read(const QString &folder);

    /// Writes the files that differ, and keeps what it does not understand in them. It refuses to overwrite
    /// a change made since read(). The private file is its owner's alone, and git is told to ignore a new
    /// one.
    [[nodiscard]] std::optional<QString> save(const QList<Environment> &next);

    QString folder;
    /// In the order of the files.
    QList<Environment> environments;
};

} // namespace redial
