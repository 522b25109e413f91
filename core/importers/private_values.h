#pragma once

#include "core/importers/collection.h"

namespace redial {

/// Moves the credentials that the requests write out to secret variables of the shared environment. No new
/// variable takes a name that `existing` has, unless it has the same value there.
void moveCredentials(Collection &collection, const QList<Environment> &existing = {});

} // namespace redial
