#pragma once

#include "core/retry/plan.h"

namespace redial {

/// "503 Service Unavailable", or a failure's word.
QString describeOutcome(const Outcome &outcome);

/// "503", or a failure's word.
QString outcomeLabel(const Outcome &outcome);
/// The same with a cross if the status looks well, but a check failed: "200 ✗".
QString checkedLabel(const Outcome &outcome);

/// "Retry-After 4 s"
QString describeHint(const ServerHint &hint);

/// Why the machine waited or stopped, as a clause in lower case: "2 s backoff + 412 ms jitter".
/// Tooltips, the terminal and reports all use these words.
QString explain(const Decision &decision, const Outcome &outcome, const Policy &policy);

/// "the 4 s deadline" or "the 60 s limit", whichever comes first.
QString describeTimeLimit(const Policy &policy);

/// "2 s", or "2 s to 3 s".
QString describeRange(const TimeRange &range);

/// "4 attempts in 7 s to 10 s; stop: attempts-exhausted"
QString describeEnding(const Plan &plan);

} // namespace redial
