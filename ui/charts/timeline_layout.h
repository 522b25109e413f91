#pragma once

#include "ui/charts/scale.h"
#include "ui/charts/timeline_source.h"

namespace redial::ui {

/// The lanes in view, planned ones included.
struct LaneRange {
    qint64 first = 1;
    qint64 last = 0;

    qint64 count() const { return last - first + 1; }
};

/// The thinnest lane that still has its labels.
inline constexpr double LabelledLaneHeight = 17;

/// From 0 to the last thing worth seeing, with room after it for a label.
Span timelineExtent(const TimelineSource &source, double plotWidth);

/// All lanes if they fit with labels, and otherwise those that the visible time touches.
LaneRange lanesToShow(const TimelineSource &source, const Span &visible, double plotHeight);

} // namespace redial::ui
