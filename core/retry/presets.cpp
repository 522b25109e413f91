#include "core/retry/presets.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QResource>

namespace redial {
namespace {

QList<Preset> readPresets()
{
    const QJsonArray entries =
        QJsonDocument::fromJson(QResource(u":/presets.json"_s).uncompressedData()).array();
    QList<Preset> result;
    for (const QJsonValue entry : entries) {
        const auto text = [&entry](QStringView key) { return entry[key].toString(); };
        result.append({text(u"name"), text(u"policy"), text(u"client"), text(u"version"), text(u"setup"),
                       text(u"source"), text(u"pitfall"), text(u"omits")});
    }
    return result;
}

} // namespace

QString Preset::describe() const
{
    return u"%1 (%2), with %3; %4"_s.arg(client, version, setup, source);
}

const QList<Preset> &presets()
{
    static const QList<Preset> all = readPresets();
    return all;
}

QStringList presetNames()
{
    QStringList names;
    for (const Preset &preset : presets())
        names.append(preset.name);
    return names;
}

const Preset *findPreset(QStringView name)
{
    const auto found =
        std::ranges::find_if(presets(), [name](const Preset &preset) { return sameWord(preset.name, name); });
    return found == presets().end() ? nullptr : &*found;
}

} // namespace redial
