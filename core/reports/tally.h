#pragma once

#include "core/execution/batch.h"

namespace redial {

/// How many requests of a batch ended in each way.
struct Tally {
    qint64 succeeded = 0;
    /// Those of the successes that took more than one attempt.
    qint64 recovered = 0;
    qint64 failed = 0;
    qint64 notSent = 0;
    qint64 skipped = 0;
    qint64 cancelled = 0;
    qint64 attempts = 0;

    void count(const BatchResult &result);

    qint64 total() const { return succeeded + failed + notSent + skipped + cancelled; }
    bool hasFailures() const { return failed + notSent > 0; }
    /// "3 succeeded (1 after retries), 1 failed"
    QString describe() const;
};

} // namespace redial
