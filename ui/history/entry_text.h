#pragma once

#include "core/history/history_entry.h"

namespace redial::ui {

/// The request's name, or else its URL.
QString titleOf(const HistoryEntry &entry);
/// "14:05:09" today, and otherwise "3 Jan 14:05", or "3 Jan 2026" in another year.
QString briefMoment(const QDateTime &when);
/// "3 Jan 2026, 14:05:09"
QString describeMoment(const QDateTime &when);
/// When it ran, from which file and in which environment.
QString describeOrigin(const HistoryEntry &entry);
/// Empty if no body was cut.
QString describeCuts(const QList<CutBody> &cuts, const HistoryLimits &limits);

} // namespace redial::ui
