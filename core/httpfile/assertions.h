#pragma once

#include <QString>

#include <optional>

namespace redial {

/// What follows httpyac's `??`, as a check. Empty if no check means the same.
std::optional<QString> translateAssertion(QStringView assertion);

} // namespace redial
