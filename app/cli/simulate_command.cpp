#include "app/cli/commands.h"
#include "app/cli/options.h"
#include "core/retry/policy_text.h"
#include "core/simulation/result_text.h"
#include "core/simulation/simulation_text.h"
#include "core/workspace/workspace.h"

namespace redial::cli {
namespace {

QString simulateHelp()
{
    QString text = u"Runs many clients against a model of a server, in virtual time. Sends nothing.\n"_s;
    for (const ModelScenario &scenario : modelScenarios()) {
        QStringList settings;
        for (const QString &name : scenario.parameters) {
            const Parameter &parameter = **scenario.parameter(name);
            settings.append(name + u'=' + parameter.text(scenario.model.*parameter.member));
        }
        text += u"\n%1: %2\n  %3"_s.arg(scenario.name, scenario.summary, settings.join(u' '));
    }
    return text;
}

OrExit<Simulation> simulationNamed(const QString &name)
{
    QByteArray text;
    if (isSimulationFile(name)) {
        QFile file(name);
        if (!file.open(QFile::ReadOnly))
            return std::unexpected(refuse(u"Cannot read %1: %2"_s.arg(name, file.errorString())));
        text = file.read(SetupText::Largest + 1);
    } else if (const Result<const ModelScenario *> scenario = findScenario(name)) {
        text = sampleSimulation(**scenario);
    } else {
        return std::unexpected(refuse(scenario.error().message));
    }
    const Result<Simulation, SetupProblem> simulation = compileSimulation(simulationText(text));
    if (!simulation)
        return std::unexpected(refuse(u"%1: %2"_s.arg(name, describeProblem(simulation.error()))));
    return *simulation;
}

std::optional<QString> applySettings(Simulation &simulation, const QCommandLineParser &parser)
{
    const ModelScenario &scenario = scenarioOf(simulation.model.kind);
    QStringList settings = parser.values("set");
    if (parser.isSet("runs"))
        settings.append(u"runs="_s + parser.value("runs"));
    for (const QString &setting : std::as_const(settings)) {
        if (!setting.contains(u'='))
            return u"--set needs a name and a value, as in --set clients=500"_s;
        const Result<const Parameter *> parameter = scenario.parameter(setting.section(u'=', 0, 0).trimmed());
        const Result<double> value =
            parameter ? (*parameter)->parse(setting.section(u'=', 1)) : std::unexpected(parameter.error());
        if (!value)
            return value.error().message;
        simulation.model.*(*parameter)->member = *value;
    }
    for (const QString &size :
         parser.isSet("clients") ? parser.value("clients").split(u',') : QStringList()) {
        const Result<double> clients = (*scenario.parameter(u"clients"))->parse(size);
        if (!clients)
            return u"--"_s + clients.error().message;
        simulation.sweep.append(static_cast<qint64>(*clients));
    }
    return simulation.whyTooLarge();
}

OrExit<Simulation> simulationFrom(const QCommandLineParser &parser)
{
    if (parser.positionalArguments().size() != 1)
        return std::unexpected(
            refuse(u"simulate needs one scenario (%1) or a .sim file; put each policy in quotes"_s.arg(
                namesOf(modelScenarios()).join(u", "))));
    if (parser.isSet("json") && parser.isSet("csv"))
        return std::unexpected(refuse("--json and --csv both take standard output; keep one"));
    OrExit<Simulation> simulation = simulationNamed(parser.positionalArguments().first());
    if (!simulation)
        return simulation;
    if (parser.isSet("retry"))
        simulation->policies.clear();
    for (const QString &text : parser.values("retry")) {
        const Result<Policy> policy = parsePolicy(text);
        if (!policy)
            return std::unexpected(refuse("--retry", text, policy.error()));
        simulation->policies.append(*policy);
    }
    const OrExit<std::optional<Seed>> seed = seedFrom(parser);
    if (!seed)
        return std::unexpected(seed.error());
    simulation->seed = seed->value_or(simulation->seed);
    if (const std::optional<QString> problem = applySettings(*simulation, parser))
        return std::unexpected(refuse(*problem));
    return simulation;
}

QString describeResults(const std::vector<SimulationResult> &results, const Simulation &simulation)
{
    QString text;
    for (qsizetype place = 0; place < simulation.policies.size(); ++place)
        text += u"%1: %2\n"_s.arg(letterOf(place), policyText(simulation.policies[place]));
    QList<QStringList> rows{{QString(), u"Clients"_s}};
    for (const FigureColumn &column : resultColumns(simulation.model))
        rows.first().append(column.title);
    for (const SimulationResult &result : results)
        rows.append(QStringList{letterOf(result.policy), groupedNumber(result.clients)}
                    + resultCells(result, simulation.model));
    return text + u'\n' + aligned(rows) + resultLegend(results, simulation) + u'\n';
}

} // namespace

ExitStatus simulateStorm(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(simulateHelp());
    parser.addPositionalArgument("SCENARIO", "One of the above, or a .sim file.");
    const QList<QCommandLineOption> options{
        {"retry", "A policy to try. Repeat it for more. Default: the scenario's.", "POLICY"},
        {"clients", "How many, or a list to sweep, such as 10,100,1000.", "N[,N]..."},
        {"runs", "Repeats with other draws, for means and intervals.", "N"},
        {"set", "Another setting of the scenario, such as failure-rate=50%. Repeat it for more.",
         "NAME=VALUE"},
        {"seed", "Fixes the arrivals, the failures and the jitter. Default: 1.", "N"},
        {"json", "Print the results as one JSON document."},
        {"csv", "Print the results as CSV."},
    };
    if (const std::optional<ExitStatus> done = parseOptions(parser, arguments, options, {"retry", "set"}))
        return *done;
    const OrExit<Simulation> simulation = simulationFrom(parser);
    if (!simulation)
        return simulation.error();

    SimulationControl control;
    const std::vector<SimulationResult> results = simulate(*simulation, Traces::Omitted, control);
    const bool isForProgram = parser.isSet("json") || parser.isSet("csv");
    if (isForProgram && std::ranges::any_of(results, &SimulationResult::cutRuns))
        printWarning(resultLegend(results, *simulation));
    if (parser.isSet("json"))
        return finishOutput(writeResultsAsJson(standardOutput(), results, *simulation),
                            ExitStatus::Succeeded);
    printOutput(isForProgram ? QString::fromUtf8(resultsAsCsv(results, *simulation))
                             : describeResults(results, *simulation));
    return finishOutput(true, ExitStatus::Succeeded);
}

} // namespace redial::cli
