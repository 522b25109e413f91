#pragma once

#include <QString>

#include <optional>

namespace redial {

/// A value that is pointed at in JSON text.
struct JsonSpot {
    /// A JSONPath that selects it alone.
    QString path;
    /// The name of the nearest member that holds it, if any does.
    QString name;
    /// As JSON. Empty for an object or an array.
    QString literal;
};

/// The value at that byte, or the one that the name or the space there leads to. The text need be JSON only
/// that far. Braces in strings are given as escapes, so that a server's text can never name a variable.
std::optional<JsonSpot> jsonSpotAt(const QByteArray &text, qsizetype offset);

} // namespace redial
