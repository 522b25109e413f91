#pragma once

#include "core/base/result.h"

#include <QDateTime>

namespace redial {

/// `$name a b` or `$name(a, b)`. An argument in quotes keeps them.
struct DynamicCall {
    static DynamicCall parse(const QString &text);

    QString name;
    QStringList arguments;
};

/// A new value of a variable such as `$guid`. The error continues a sentence that names the variable.
Result<QString> generate(const DynamicCall &call, const QDateTime &now);

/// As they would be written, those that read other variables included.
QStringList dynamicVariableNames();

} // namespace redial
