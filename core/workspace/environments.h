#pragma once

#include "core/base/result.h"

#include <QMap>
#include <QStringList>

#include <optional>

namespace redial {

inline constexpr QStringView PublicEnvironmentsFile = u"http-client.env.json";
inline constexpr QStringView PrivateEnvironmentsFile = u"http-client.private.env.json";
/// Visual Studio's private file, which is read but never written.
inline constexpr QStringView UserEnvironmentsFile = u"http-client.env.json.user";
inline constexpr QStringView DotEnvFile = u".env";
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
    /// The files as they were last read or written. Empty: there was none.
    std::optional<QByteArray> publicBytes;
    std::optional<QByteArray> privateBytes;
};

/// The environments of one file. The error names the file, the line and the cause.
Result<QList<Environment>> readEnvironments(const QString &path, bool areSecret);

} // namespace redial
