#pragma once

#include "core/lab/call.h"

namespace redial::test {

/// A call whose attempts take no time and get these answers, of which the last repeats.
inline Call callWithWaits(const QList<double> &milliseconds,
                          const QList<LabAttempt> &answers = {{.status = 503}})
{
    Call call{.method = "GET", .target = "/", .attemptCount = milliseconds.size() + 1};
    for (const double wait : QList{0.0} + milliseconds) {
        call.latest += fromMicroseconds(wait * 1e3);
        LabAttempt attempt = answers.value(call.attempts.size(), answers.last());
        attempt.end = attempt.start = call.latest;
        call.attempts.append(attempt);
    }
    return call;
}

} // namespace redial::test
