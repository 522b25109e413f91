#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/json/json_writer.h"
#include "core/retry/presets.h"

namespace redial::cli {
namespace {

bool printPresetsAsJson(const QList<Preset> &chosen)
{
    JsonWriter json(standardOutput());
    {
        const JsonWriter::Scope root = json.object();
        const JsonWriter::Scope list = json.array("presets");
        for (const Preset &preset : chosen) {
            const JsonWriter::Scope object = json.object();
            for (const auto &[key, text] : {std::pair{"name", preset.name},
                                            {"policy", preset.policy},
                                            {"client", preset.client},
                                            {"version", preset.version},
                                            {"setup", preset.setup},
                                            {"source", preset.source},
                                            {"pitfall", preset.pitfall},
                                            {"omits", preset.omits}})
                json.field(key, text.isEmpty() ? std::nullopt : std::optional(text));
        }
    }
    return json.finish();
}

QString describePreset(const Preset &preset, bool withPolicy)
{
    QStringList lines{preset.name};
    if (!preset.client.isEmpty())
        lines << preset.describe() << preset.pitfall << u"Left out: "_s + preset.omits;
    if (withPolicy || preset.client.isEmpty())
        lines << preset.policy;
    return lines.join(u"\n    ") + u'\n';
}

} // namespace

ExitStatus listPresets(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Lists the presets. A preset works wherever a policy does, and "
                                     "takes\nkeys of your own, as in 'curl attempts=6'.");
    parser.addPositionalArgument("NAME", "Only these, each with its whole policy text.", "[NAME...]");
    if (const std::optional<ExitStatus> done =
            parseOptions(parser, arguments, {{"json", "Print them as one JSON document."}}))
        return *done;

    const QStringList names = parser.positionalArguments();
    QList<Preset> chosen = names.isEmpty() ? presets() : QList<Preset>();
    for (const QString &name : names) {
        const Preset *preset = findPreset(name);
        if (!preset)
            return refuse(
                u"There is no preset \"%1\"; %2"_s.arg(excerpt(name), suggestion(name, presetNames())));
        chosen.append(*preset);
    }
    if (parser.isSet("json"))
        return finishOutput(printPresetsAsJson(chosen), ExitStatus::Succeeded);
    QStringList blocks;
    for (const Preset &preset : std::as_const(chosen))
        blocks.append(describePreset(preset, !names.isEmpty()));
    printOutput(blocks.join(u'\n'));
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
