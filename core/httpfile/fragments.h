#pragma once

#include "core/httpfile/outline.h"

namespace redial {

/// httpyac lets GraphQL fragments stand above requests. Puts before each query those that it uses.
void addFragments(const Outline &outline, QList<FileRequest> &requests);

} // namespace redial
