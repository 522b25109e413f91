#pragma once

#include <QString>

#include <expected>

namespace redial {

/// What is wrong with a user's input and how to fix it. The span, if any, is in the text that was parsed.
struct Diagnostic {
    QString message;
    qsizetype offset = -1;
    qsizetype length = 0;
};

/// A value, or the reason there is none.
template <typename Value, typename Error = Diagnostic>
using Result = std::expected<Value, Error>;

} // namespace redial
