#pragma once

#include "core/lab/lab_rules.h"
#include "core/lab/setup_text.h"

#include <span>

namespace redial {

/// One `key = value` of a set-up. The file, the command line's options and the form are all driven by these.
struct SetupKey {
    enum class Scope { Route, Lab };
    enum class Form { Text, Path, Switch };
    struct Target;

    QStringView name;
    Scope scope;
    Form form;
    QStringView title;
    QStringView example;
    QStringView help;
    std::optional<Diagnostic> (*read)(Target &, const QString &value);
};

std::span<const SetupKey> setupKeys();

/// Paths in it are relative to `folder`.
Result<LabRules, SetupProblem> compileSetup(const QList<SetupSection> &sections, const QString &folder);
Result<LabRules, SetupProblem> compileSetup(const SetupText &text, const QString &folder);

} // namespace redial
