#pragma once

#include "core/execution/memory.h"
#include "core/execution/scope_cache.h"

namespace redial {

/// What a batch sends, and in what order.
struct BatchPlan {
    /// Puts before each item the requests that its `@ref`s name, unless they come earlier or have a response
    /// in `memory`.
    static BatchPlan of(const QList<BatchItem> &items, bool laneForEachFile, ScopeCache &scopes,
                        Memory &memory);

    QList<BatchItem> items;
    /// The places of the items that run one after another.
    QList<QList<qsizetype>> lanes;
};

} // namespace redial
