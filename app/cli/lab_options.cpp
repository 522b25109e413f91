#include "app/cli/lab_options.h"

#include "app/cli/options.h"
#include "core/lab/setup_keys.h"
#include "core/workspace/file_reading.h"

#include <QDir>

namespace redial::cli {
namespace {

QList<QCommandLineOption> labOptions()
{
    QList<QCommandLineOption> options;
    for (const SetupKey &key : setupKeys()) {
        if (key.form == SetupKey::Form::Switch)
            options.append({key.name.toString(), key.help.toString()});
        else
            options.append(
                {key.name.toString(), u"%1 Example: '%2'"_s.arg(key.help, key.example), u"VALUE"_s});
    }
    return options
           + QList<QCommandLineOption>{
               {"host", "The address to listen on, such as 0.0.0.0. Default: 127.0.0.1.", "ADDRESS"},
               {"allow", "Do not report this rule. Repeatable.", "RULE"},
               {"json", "At the end, print the calls and findings as one JSON document."},
           };
}

OrExit<QList<SetupSection>> readSetupFile(const QString &path)
{
    if (path.isEmpty())
        return SetupText().sections();
    const Result<QByteArray> bytes = readWholeFile(path, SetupText::Largest);
    if (!bytes)
        return std::unexpected(refuse(
            bytes.error().message + (QFileInfo::exists(path) ? QString() : u"; a command goes after --"_s)));
    const Result<QString> text = decodeText(*bytes);
    if (!text)
        return std::unexpected(refuse(u"%1 %2"_s.arg(path, text.error().message)));
    const SetupText setup(text->toUtf8());
    if (const std::optional<SetupProblem> &problem = setup.problem())
        return std::unexpected(
            refuse(u"%1:%2: %3"_s.arg(path, QString::number(problem->line), problem->diagnostic.message)));
    return setup.sections();
}

/// Options take the place of the file's keys.
void applyOptions(SetupSection &top, const QCommandLineParser &parser)
{
    for (const SetupKey &key : setupKeys()) {
        const QString name = key.name.toString();
        if (!parser.isSet(name))
            continue;
        const QString value = key.form == SetupKey::Form::Switch ? u"true"_s : parser.value(name);
        top.entries.removeIf([&name](const SetupSection::Entry &entry) { return entry.key == name; });
        top.entries.append({name, key.form == SetupKey::Form::Path ? QDir().absoluteFilePath(value) : value});
    }
}

OrExit<LabRules> readRules(const QCommandLineParser &parser, bool runsCommand)
{
    const QString path = parser.positionalArguments().value(0);
    OrExit<QList<SetupSection>> sections = readSetupFile(path);
    if (!sections)
        return std::unexpected(sections.error());
    applyOptions(sections->first(), parser);
    Result<LabRules, SetupProblem> rules = compileSetup(*sections, QFileInfo(path).path());
    if (rules) {
        // A command is told the URL, and others may be running beside it.
        if (runsCommand && !sections->first().find(u"port"))
            rules->port = 0;
        return *rules;
    }
    const SetupProblem &problem = rules.error();
    const SetupSection &section = sections->at(problem.section);
    const QString place =
        problem.line > 0 ? u"%1:%2"_s.arg(path, QString::number(problem.line)) : u"--"_s + problem.key;
    if (problem.diagnostic.offset < 0)
        return std::unexpected(refuse(u"%1: %2"_s.arg(place, problem.diagnostic.message)));
    return std::unexpected(refuse(place, problem.key.isEmpty() ? section.match : section.value(problem.key),
                                  problem.diagnostic));
}

OrExit<QList<AuditRule>> readAllowed(const QCommandLineParser &parser)
{
    QList<AuditRule> allowed;
    for (const QString &name : parser.values("allow").join(u',').split(u',', Qt::SkipEmptyParts)) {
        const std::optional<AuditRule> rule = valueOf(AuditRuleNames, name.trimmed());
        if (!rule)
            return std::unexpected(refuse(u"--allow: unknown rule \"%1\"; %2"_s.arg(
                excerpt(name), suggestion(name, namesOf(AuditRuleNames)))));
        allowed.append(*rule);
    }
    return allowed;
}

} // namespace

OrExit<LabOptions> readLabOptions(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Serves faults on purpose, and audits how its clients retry. With a command, it runs\n"
        "that with the lab's URL in REDIAL_LAB_URL and in place of {{lab}}, and exits with 1\n"
        "if there are findings or the command fails. Otherwise it serves until interrupted.");
    parser.addPositionalArgument("FILE", "A .lab file of routes and settings. Options win over it.",
                                 "[FILE]");
    parser.addPositionalArgument("COMMAND", "The program to audit.", "[-- COMMAND...]");
    const qsizetype dashes = arguments.indexOf(u"--");
    if (const auto done = parseOptions(parser, arguments.mid(0, dashes), labOptions(), {"allow"}))
        return std::unexpected(*done);

    LabOptions options{.json = parser.isSet("json"),
                       .command = dashes < 0 ? QStringList() : arguments.mid(dashes + 1)};
    if (dashes >= 0 && options.command.isEmpty())
        return std::unexpected(refuse("A command must follow --"));
    if (parser.positionalArguments().size() > 1)
        return std::unexpected(refuse("lab takes one set-up file; a command goes after --"));
    const QString host = parser.value("host");
    if (parser.isSet("host") && host != u"localhost" && !options.address.setAddress(host))
        return std::unexpected(
            refuse("--host needs an IP address of this machine, or 0.0.0.0 for all of them"));
    const OrExit<QList<AuditRule>> allowed = readAllowed(parser);
    if (!allowed)
        return std::unexpected(allowed.error());
    const OrExit<LabRules> rules = readRules(parser, dashes >= 0);
    if (!rules)
        return std::unexpected(rules.error());
    options.allowed = *allowed;
    options.rules = *rules;
    return options;
}

} // namespace redial::cli
