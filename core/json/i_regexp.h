#pragma once

#include <QRegularExpression>

#include <optional>

namespace redial {

enum class MatchExtent { Whole, Anywhere };

/// Compiles an I-Regexp (RFC 9485), the dialect of JSONPath's match() and search(). Empty if it is not one.
std::optional<QRegularExpression> compileIRegexp(const QString &pattern, MatchExtent extent);

} // namespace redial
