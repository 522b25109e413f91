#include "core/simulation/simulation_text.h"

#include "core/retry/policy_text.h"

namespace redial {
namespace {

bool isPolicyKey(const QString &key)
{
    return key.size() == policyKeyFor(0).size() && key >= policyKeyFor(0)
           && key < policyKeyFor(MostSimulatedPolicies);
}

std::optional<Diagnostic> readEntry(Simulation &simulation, const SetupSection::Entry &entry)
{
    if (entry.key == u"scenario" || isPolicyKey(entry.key))
        return std::nullopt;
    if (entry.key.startsWith(u"policy"))
        return Diagnostic{"Policies go under policy-a to policy-f"};
    if (entry.key == u"seed") {
        bool isValid = false;
        simulation.seed = entry.value.toULongLong(&isValid);
        return isValid ? std::nullopt
                       : std::optional(Diagnostic{"seed needs a whole number from 0 up, such as 42"});
    }
    const Result<const Parameter *> parameter = scenarioOf(simulation.model.kind).parameter(entry.key);
    const Result<double> value =
        parameter ? (*parameter)->parse(entry.value) : std::unexpected(parameter.error());
    if (!value)
        return value.error();
    simulation.model.*(*parameter)->member = *value;
    return std::nullopt;
}

} // namespace

SetupText simulationText(const QByteArray &text)
{
    return SetupText(text, u"Write a key = value or a # comment, as in clients = 1000"_s);
}

QString policyKeyFor(qsizetype place)
{
    return u"policy-"_s + QChar(static_cast<char16_t>(u'a' + place));
}

Result<QList<Policy>, SetupProblem> readPolicies(const SetupSection &section)
{
    QList<Policy> policies;
    for (qsizetype place = 0; place < MostSimulatedPolicies; ++place) {
        const SetupSection::Entry *entry = section.find(policyKeyFor(place));
        if (!entry)
            continue;
        if (place > policies.size())
            return std::unexpected(SetupProblem{entry->line,
                                                0,
                                                entry->key,
                                                {u"%1 is missing; policies take their letters in order"_s.arg(
                                                    policyKeyFor(policies.size()))}});
        const Result<Policy> policy = parsePolicy(entry->value);
        if (!policy)
            return std::unexpected(SetupProblem{entry->line, 0, entry->key, policy.error()});
        policies.append(*policy);
    }
    if (policies.isEmpty())
        return std::unexpected(
            SetupProblem{.diagnostic = {"There is no policy; add one, as in policy-a = exponential"}});
    return policies;
}

Result<Simulation, SetupProblem> compileSimulation(const SetupSection &section)
{
    const SetupSection::Entry *name = section.find(u"scenario");
    if (!name)
        return std::unexpected(
            SetupProblem{.diagnostic = {"There is no scenario; name one, as in scenario = outage"}});
    const Result<const ModelScenario *> scenario = findScenario(name->value);
    if (!scenario)
        return std::unexpected(SetupProblem{name->line, 0, name->key, scenario.error()});
    Simulation simulation{(*scenario)->model};
    for (const SetupSection::Entry &entry : section.entries) {
        if (const std::optional<Diagnostic> problem = readEntry(simulation, entry))
            return std::unexpected(SetupProblem{entry.line, 0, entry.key, *problem});
    }
    const Result<QList<Policy>, SetupProblem> policies = readPolicies(section);
    if (!policies)
        return std::unexpected(policies.error());
    simulation.policies = *policies;
    if (const std::optional<QString> problem = simulation.whyTooLarge())
        return std::unexpected(SetupProblem{.diagnostic = {*problem}});
    return simulation;
}

Result<Simulation, SetupProblem> compileSimulation(const SetupText &text)
{
    if (text.problem())
        return std::unexpected(*text.problem());
    if (text.sections().size() > 1)
        return std::unexpected(
            SetupProblem{.line = text.sections()[1].line, .diagnostic = {"A simulation has no [sections]"}});
    return compileSimulation(text.sections().first());
}

QByteArray sampleSimulation(const ModelScenario &scenario)
{
    QString text = u"scenario = %1\n"_s.arg(scenario.name);
    for (const QString &name : scenario.parameters) {
        const Parameter &parameter = **scenario.parameter(name);
        text += u"%1 = %2\n"_s.arg(name, parameter.text(scenario.model.*parameter.member));
    }
    for (qsizetype place = 0; place < scenario.policies.size(); ++place)
        text += u"%1 = %2\n"_s.arg(policyKeyFor(place), scenario.policies[place]);
    return text.toUtf8();
}

} // namespace redial
