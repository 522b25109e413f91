#pragma once

#include "ui/documents/document.h"
#include "ui/documents/place.h"

namespace redial::ui {

/// Moves a request to another file, and gives its place there. Undo in that file takes it back to the first.
qsizetype moveRequestBetween(const Place &from, Document &source, Document &target, qsizetype place);

} // namespace redial::ui
