#pragma once

#include "core/exporters/dialect.h"

namespace redial {

/// The body of `backoff(retry, previous)`, in seconds. `retry` counts from 0.
struct BackoffCode {
    static BackoffCode of(const Policy &policy, const Dialect &dialect);

    /// Empty, or the value of the variable `delay`, which `wait` then uses.
    QString delay;
    QString wait;
};

} // namespace redial
