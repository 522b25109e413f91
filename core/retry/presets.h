#pragma once

#include <QStringList>

namespace redial {

/// A name for a policy text, from `resources/presets.json`.
struct Preset {
    QString name;
    QString policy;

    /// The rest is empty unless it models a real client.
    QString client;
    QString version;
    QString setup;
    /// "measured" or "read from source"
    QString source;
    QString pitfall;
    QString omits;

    /// "curl (8.23.0), with --retry 3; measured"
    QString describe() const;
};

const QList<Preset> &presets();
QStringList presetNames();
/// In any letter case. Null if there is none.
const Preset *findPreset(QStringView name);

} // namespace redial
