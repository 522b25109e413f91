#pragma once

#include "core/run/run_record.h"

namespace redial {

/// A change that would let a run that stopped go further.
enum class Remedy { RetryAnyway, AddIdempotencyKey, RetryOnThis, AllowLongerHint };

struct Summary {
    /// One sentence on how the run ended.
    QString sentence;
    /// The cause in more words, where there are more.
    QString detail;
    QList<Remedy> remedies;
};

/// For a run that has finished.
Summary summarize(const RunRecord &record);

/// Always with one decimal, so that a running figure does not jump about.
QString describeTicking(Duration time);

/// For a run that is under way: "Attempt 3 of 4 starts in 1.2 s".
QString describeProgress(const RunRecord &record, Duration elapsed);

/// "Retry anyway"
QString describeRemedy(Remedy remedy, const RunRecord &record);

/// A key of the policy text and its new value.
struct PolicyChange {
    QString key;
    QString value;
};
PolicyChange changeFor(Remedy remedy, const RunRecord &record);

/// Why the run waited or stopped after this attempt.
QString reasonAfter(const Attempt &attempt, const RunRecord &record);

/// The failure's message or the first check that failed, if there is one and the record still has it.
QString problemOf(const Attempt &attempt);

} // namespace redial
