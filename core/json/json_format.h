#pragma once

#include <QByteArray>

#include <optional>

namespace redial {

/// The same JSON, indented. Only white space changes. Empty if the text is not JSON.
std::optional<QByteArray> formatJson(const QByteArray &text);

} // namespace redial
