#pragma once

#include "core/base/names.h"

#include <span>

namespace redial::fuzz {

/// Feeds any bytes to a parser. Gives the promise that was broken, or null.
using Target = const char *(*)(const QByteArray &input);

/// Each has a folder of inputs of its name, under `seeds`.
std::span<const Named<Target>> targets();

} // namespace redial::fuzz
