#pragma once

#include "core/compare/figure_text.h"
#include "core/simulation/simulation.h"

namespace redial {

QList<FigureColumn> resultColumns(const Model &model);
/// A cell for each column.
QStringList resultCells(const SimulationResult &result, const Model &model);
/// What the cells' marks mean, and which results were cut at the horizon.
QString resultLegend(const std::vector<SimulationResult> &results, const Simulation &simulation);

/// "99.2%". Only all is 100%, and only none is 0%.
QString describeShare(double share);

QByteArray resultsAsCsv(const std::vector<SimulationResult> &results, const Simulation &simulation);
/// False if it could not be written.
bool writeResultsAsJson(QIODevice &output, const std::vector<SimulationResult> &results,
                        const Simulation &simulation);

} // namespace redial
