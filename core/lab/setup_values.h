#pragma once

#include "core/lab/lab_rules.h"

namespace redial {

/// `5/1s`, `bucket 5/1s burst=10` or `window 100/1m`
Result<RateLimit> parseRateLimit(const QString &text);
/// `20%` or `10% 503, 5% reset`
Result<QList<RandomFault>> parseRandomFaults(const QString &text);
/// `50ms` or `20ms..200ms`: the least and the most.
Result<std::pair<Duration, Duration>> parseLatency(const QString &text);
/// `5s` or `after=10s for=5s every=1m`
Result<Outage> parseOutage(const QString &text);
/// `/orders/*` or `POST /orders`
Result<LabRoute> parseRouteMatch(const QString &text);

} // namespace redial
