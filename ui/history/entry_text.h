#pragma once

#include "core/history/history_entry.h"

namespace redial::ui {

/// The request's name, or else its URL, without the method that is shown beside it.
QString titleOf(const HistoryEntry &entry);
/// "14:05:09" today, and otherwise "3 Jan 14:05", or "3 Jan 2026" in another year.
QString briefMoment(const QDateTime &when);
/// "3 Jan 2026, 14:05:09"
QString describeMoment(const QDateTime &when);
/// When it ran, from which file and in which environment.
QString describeOrigin(const HistoryEntry &entry);
/// "3 attempts in 2.4 s"
QString describeEffort(const HistoryEntry &entry);
/// All that a row has, on a few lines.
QString describeEntry(const HistoryEntry &entry);
/// Empty if no body was cut.
QString describeCuts(const QList<CutBody> &cuts, const HistoryLimits &limits);

} // namespace redial::ui
