#include "ui/charts/scale.h"

#include <algorithm>

namespace redial::ui {

Span Span::zoomed(double factor, double anchor, double shortest) const
{
    const double newLength = std::max(length() / factor, shortest);
    const double newFrom = at(anchor) - anchor * newLength;
    return {newFrom, newFrom + newLength};
}

Span Span::keptWithin(const Span &bounds) const
{
    if (length() >= bounds.length())
        return bounds;
    const double newFrom = std::max(bounds.from, std::min(from, bounds.to - length()));
    return {newFrom, newFrom + length()};
}

double Scale::toPixel(double value) const
{
    return pixels.at(std::clamp(values.fractionAt(value), -1.0, 2.0));
}

} // namespace redial::ui
