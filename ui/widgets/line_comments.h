#pragma once

#include <QByteArray>

namespace redial::ui {

/// Takes the comment mark off whole lines of a .http file if all have one, and otherwise puts one on each.
/// Blank lines and line ends stay as they are.
QByteArray withCommentsToggled(const QByteArray &text);

} // namespace redial::ui
