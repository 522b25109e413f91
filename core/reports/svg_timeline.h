#pragma once

#include "core/reports/batch_report.h"

namespace redial {

class Markup;

/// The class that colours a state or an attempt in the page's style sheet.
QString toneClass(BatchResult::State state);
QString toneClass(const Attempt &attempt);
/// The id of a request's part of the page.
QString anchorOf(qsizetype place);

/// A lane for each request, which links to its part of the page.
void writeBatchTimeline(Markup &svg, const BatchReport &report);
/// A lane for each attempt.
void writeRunTimeline(Markup &svg, const RunRecord &record);

} // namespace redial
