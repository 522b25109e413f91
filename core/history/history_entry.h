#pragma once

#include "core/run/masking.h"

#include <QDateTime>

namespace redial {

/// A later run has a greater id.
enum class HistoryId : qint64 {};

/// One row of the history.
struct HistoryEntry {
    /// When the run began. Null: when its record says.
    QDateTime when;
    /// Where the request is written. These names are kept as they are, so that it can be found again.
    QString workspace;
    QString file;
    QString environment;

    /// The request's name, if it has one.
    QString label;
    /// The request as written, with its variables unresolved. A secret that was written out comes back as
    /// Secrets::Mask. It is empty in a search's results, and if it is larger than a body may be.
    QString requestText;

    // History fills in the rest.

    HistoryId id{};
    QString method;
    QString url;
    StopReason stop = StopReason::Cancelled;
    /// What the last attempt came to: "503", or a failure's word.
    QString outcome;
    qint64 attempts = 0;
    Duration duration{};

    bool operator==(const HistoryEntry &) const = default;
};

/// A body of which only the start was kept.
struct CutBody {
    BodyToMask body;
    qint64 kept = 0;
};

struct StoredRun {
    HistoryEntry entry;
    std::shared_ptr<const RunRecord> record;
    /// The latest first.
    QList<CutBody> cuts;
};

struct HistorySearch {
    /// Words, each of which must be somewhere in a run's row, in any letter case.
    QString text;
    /// For the next page: the last run of this one.
    std::optional<HistoryId> before;
    qsizetype most = 200;
};

/// Past the first two, the oldest runs go.
struct HistoryLimits {
    qint64 runs = 100'000;
    qint64 fileBytes = 512 << 20;
    qint64 bodyBytes = 8 << 20;
    /// For all the bodies of one run, of which the latest come first.
    qint64 runBodyBytes = 16 << 20;
};

} // namespace redial
