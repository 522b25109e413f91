#pragma once

#include "core/compare/figures.h"

namespace redial {

struct FigureColumn {
    QString title;
    QString meaning;
};

/// The table of figures, for the window and the terminal alike.
QList<FigureColumn> figureColumns(const Questions &questions);
/// A cell for each column. "~" marks what was sampled, and ">" what was cut at the horizon.
QStringList figureCells(const Figures &figures);
/// What the marks in these cells mean. Empty if they have none.
QString figureLegend(const QList<Figures> &figures, Seed seed);

/// For each row, the columns of figureCells() in which no other row is better, and some row is worse. Only
/// those of resilience have a best: a short run may be one that gave up.
QList<QList<qsizetype>> bestCells(const QList<Figures> &rows);

/// "A" for the first policy.
QString letterOf(qsizetype place);

} // namespace redial
