#pragma once

#include "core/execution/resolver.h"

namespace redial {

/// The bytes to send, with their variables resolved. Files without variables stay on disk.
RequestBody resolveBody(Resolver &resolver, const QString &contentType);

/// The body's text, in which a file is the line that names it.
QString listBody(Resolver &resolver, const QString &contentType);

} // namespace redial
