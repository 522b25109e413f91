#pragma once

#include "core/base/ticks.h"

namespace redial::ui {

struct Span {
    double from = 0;
    double to = 1;

    double length() const { return to - from; }
    double fractionAt(double value) const { return (value - from) / length(); }
    double at(double fraction) const { return from + fraction * length(); }

    /// `factor` times as close, with the value at `anchor`, a fraction, staying where it is.
    Span zoomed(double factor, double anchor, double shortest) const;
    /// Moved, and if need be shortened, to lie inside the bounds.
    Span keptWithin(const Span &bounds) const;

    bool operator==(const Span &) const = default;
};

/// Maps values to pixels along one axis.
struct Scale {
    Span values;
    Span pixels;

    /// Far-off values are brought nearer, since a dashed line a million pixels long takes seconds to draw.
    double toPixel(double value) const;
    double toValue(double pixel) const { return values.at(pixels.fractionAt(pixel)); }
};

} // namespace redial::ui
