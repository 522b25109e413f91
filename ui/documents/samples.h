#pragma once

#include "core/base/result.h"

#include <QList>

namespace redial::ui {

struct Scenario {
    QString title;
    /// A request, as a `.http` file has it.
    QByteArray text;
};

/// Ready requests for the built-in server. The first is what a new user sees.
QList<Scenario> scenarios();
/// Set-ups for the lab. Each is titled by its first line.
QList<Scenario> sampleSetups();

/// Writes the example workspace into a folder, and leaves alone any of its files that is there already.
[[nodiscard]] std::optional<QString> unpackExample(const QString &folder);

} // namespace redial::ui
