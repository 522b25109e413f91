#pragma once

#include "ui/theme/colors.h"

#include <QFont>

namespace redial::ui {

/// The only spacings in use.
namespace space {
inline constexpr int Tight = 4;
inline constexpr int Small = 8;
inline constexpr int Medium = 12;
inline constexpr int Large = 16;
} // namespace space

/// Sets the style and the font. Call it before making any widget.
void installTheme();
void applyScheme(Scheme scheme);

QFont codeFont();
QFont smallFont(QFont::Weight weight = QFont::Normal);
QFont strongFont();
QFont headingFont();

} // namespace redial::ui
