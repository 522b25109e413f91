#pragma once

#include "core/checks/checked_body.h"
#include "core/checks/parsed_check.h"

namespace redial {

inline constexpr qint64 LargestCapture = 8 << 20;

// A problem's message says what was found instead. The values have no name yet.

/// A path that selects several values gives an array of them.
Result<CapturedValue> extractPath(const JsonPath &path, CheckedBody &body);
Result<CapturedValue> extractBody(CheckedBody &body);
Result<CapturedValue> extractHeader(const Headers &headers, const QByteArray &name);

/// Applies one capture. `body` is the subject's, shared by all of its checks.
CheckResult takeCapture(const Check::Parsed &capture, const CheckSubject &subject, CheckedBody &body);

} // namespace redial
