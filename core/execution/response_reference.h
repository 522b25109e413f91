#pragma once

#include "core/execution/memory.h"

namespace redial {

/// A part of a named request's response: `login.response.body.$.id` and `login.response.headers.Location` as
/// VS Code writes them, or httpyac's `login.id`.
struct ResponseReference {
    static ResponseReference parse(const QString &text);

    /// The error continues a sentence that names the reference.
    Result<CapturedValue> valueIn(const Response &response, Memory &memory) const;

    QString request;
    /// All that follows the request's name.
    QString part;
};

} // namespace redial
