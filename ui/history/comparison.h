#pragma once

#include "core/history/history_entry.h"

namespace redial::ui {

struct ComparisonRow {
    enum class Kind : quint8 { Heading, Same, Removed, Added, Remark };

    Kind kind = Kind::Same;
    QString text;
    /// The body's line numbers. Zero: none, as on the later rows of a long line.
    int before = 0;
    int after = 0;
};

inline constexpr qsizetype MostComparedLines = 500'000;
inline constexpr qsizetype MostComparisonRows = 100'000;
inline constexpr qsizetype LongestComparisonRow = 160;

/// How the last responses of two runs differ in status, headers and body. Slow for large bodies, so call it
/// off the GUI thread.
QList<ComparisonRow> compareResponses(const StoredRun &before, const StoredRun &after);

} // namespace redial::ui
