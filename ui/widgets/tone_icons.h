#pragma once

#include "ui/theme/colors.h"

namespace redial::ui {

/// The shape that says what a message's colour says.
inline QString iconNameOf(Tone tone)
{
    switch (tone) {
    case Tone::Success: return "succeeded";
    case Tone::Neutral:
    case Tone::Active: return "info";
    default: return "warning";
    }
}

} // namespace redial::ui
