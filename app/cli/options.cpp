#include "app/cli/options.h"

#include "core/base/text.h"

namespace redial::cli {
namespace {

ExitStatus refuseUnknown(const QString &typed, const QList<QCommandLineOption> &options,
                         const QString &command)
{
    QStringList names;
    for (const QCommandLineOption &option : options)
        names.append(u"--"_s + option.names().last());
    const QString dashed = (typed.size() == 1 ? u"-"_s : u"--"_s) + typed;
    const QString advice = suggestion(dashed, names);
    return refuse(u"Unknown option %1; %2"_s.arg(
        excerpt(dashed), advice.endsWith(u'?') ? advice : u"see redial %1 --help"_s.arg(command)));
}

} // namespace

ExitStatus printVersion()
{
    printOutput("redial " REDIAL_VERSION "\n");
    return finishOutput(true, ExitStatus::Succeeded);
}

std::optional<ExitStatus> parseOptions(QCommandLineParser &parser, const QStringList &arguments,
                                       const QList<QCommandLineOption> &options,
                                       const QStringList &repeatable)
{
    parser.addOptions(options);
    parser.addOption({{"h", "help"}, "Show this help."});
    parser.addOption({"version", "Show the version."});
    const QString &command = arguments.first();
    if (!parser.parse(arguments)) {
        const QStringList unknown = parser.unknownOptionNames();
        return unknown.isEmpty() ? refuse(parser.errorText())
                                 : refuseUnknown(unknown.first(), options, command);
    }
    if (parser.isSet("version"))
        return printVersion();
    if (parser.isSet("help")) {
        const QString help = parser.helpText();
        printOutput(u"Usage: redial %1%2"_s.arg(command, help.mid(help.indexOf(u" [options]"))));
        return finishOutput(true, ExitStatus::Succeeded);
    }
    for (const QCommandLineOption &option : options) {
        const QString name = option.names().last();
        if (!option.valueName().isEmpty() && !repeatable.contains(name) && parser.values(name).size() > 1)
            return refuse(u"--%1 is given more than once; keep one"_s.arg(name));
    }
    return std::nullopt;
}

QCommandLineOption seedOption()
{
    return {"seed", "Fix the jitter, to repeat a run's waits.", "N"};
}

OrExit<std::optional<Seed>> seedFrom(const QCommandLineParser &parser)
{
    if (!parser.isSet("seed"))
        return std::optional<Seed>();
    bool valid = false;
    const Seed seed = parser.value("seed").toULongLong(&valid);
    if (!valid)
        return std::unexpected(refuse("--seed needs a whole number from 0 up, such as 42"));
    return std::optional(seed);
}

} // namespace redial::cli
