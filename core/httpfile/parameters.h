#pragma once

#include "core/http/request_spec.h"

// A `{{variable}}` is opaque to all of these: it is never split, encoded or decoded.

namespace redial {

/// The URL's parameters, decoded, with the rows of `previous` that are turned off kept in their places.
QList<Field> parametersOf(const QString &url, const QList<Field> &previous);

/// The URL with these parameters. Those that have not changed keep the spelling they were typed in.
QString withParameters(const QString &url, const QList<Field> &parameters);

/// The `name=value` pieces of a query or a form, the empty ones included.
QStringList splitPairs(const QString &text);
Field decodePair(const QString &pair);
/// Of the rows that are on and not blank. A row that one of `typed` spells keeps that spelling.
QStringList encodePairs(const QList<Field> &fields, const QStringList &typed = {});

/// The text with `_` for each character of each variable, to search in its place.
QString withVariablesBlanked(QStringView text);

} // namespace redial
