#pragma once

#include "core/importers/collection.h"

namespace redial {

/// Whether pasted text is a curl command, and not a URL.
bool startsWithCurl(const QString &text);

/// The requests of a script's curl commands, in one file. It has none if there is no such command.
Result<Collection> importCurl(const QString &script);

} // namespace redial
