#pragma once

#include "core/http/request_spec.h"

namespace redial {

/// The URL's parameters, decoded, with the rows of `previous` that are turned off kept in their places.
QList<Field> parametersOf(const QString &url, const QList<Field> &previous);

/// The URL with these parameters. Those that have not changed keep the spelling they were typed in.
QString withParameters(const QString &url, const QList<Field> &parameters);

} // namespace redial
