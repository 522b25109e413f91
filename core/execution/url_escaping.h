#pragma once

#include "core/execution/template_text.h"

namespace redial {

/// A URL in which no value adds a parameter, and no server's value moves the request to another host or out
/// of its path.
Result<QString> landInUrl(const Pieces &pieces);

/// A form's text on one line, in which no value adds a field. What the file itself wrote is not yet encoded.
QString landInForm(const Pieces &pieces);

} // namespace redial
