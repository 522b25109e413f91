#pragma once

#include "core/lab/setup_text.h"
#include "core/simulation/simulation.h"

namespace redial {

inline constexpr qsizetype MostSimulatedPolicies = 6;

/// The lines of a `.sim` file, valid or not.
SetupText simulationText(const QByteArray &text);
/// "policy-a"
QString policyKeyFor(qsizetype place);
Result<QList<Policy>, SetupProblem> readPolicies(const SetupSection &section);

Result<Simulation, SetupProblem> compileSimulation(const SetupSection &section);
Result<Simulation, SetupProblem> compileSimulation(const SetupText &text);
/// A whole file, with each of the scenario's defaults written out.
QByteArray sampleSimulation(const ModelScenario &scenario);

} // namespace redial
