#pragma once

#include "app/cli/console.h"
#include "core/http/body_store.h"
#include "core/http/request_spec.h"

namespace redial::cli {

/// The request body that `-d` names: text, `@FILE`, or `@-` for standard input.
OrExit<BodySpec> bodyFromData(const QString &data);

/// Writes a response body to standard output. A line end is added where it has none if `endLine` is set,
/// and always on a terminal. False if writing failed.
bool printBody(const BodyStore &body, bool endLine = false);

} // namespace redial::cli
