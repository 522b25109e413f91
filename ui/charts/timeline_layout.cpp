#include "ui/charts/timeline_layout.h"

#include <algorithm>

namespace redial::ui {
namespace {

/// The last lane that starts at or before the time, or else the first.
qint64 laneStartedBy(const TimelineSource &source, double time)
{
    qint64 low = source.firstLane();
    for (qint64 high = source.lastLane(); low < high;) {
        const qint64 middle = high - (high - low) / 2;
        if (source.lane(middle).start <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

} // namespace

Span timelineExtent(const TimelineSource &source, double plotWidth)
{
    double start = 0;
    double end = 0.001;
    bool hinted = false;
    if (source.lastLane() >= source.firstLane()) {
        const Lane last = source.lane(source.lastLane());
        start = source.lane(source.firstLane()).start;
        end = std::max({end, last.end, last.waitEnd.value_or(0)});
        // A hint's label follows its wait, and is longer than an attempt's.
        hinted = last.hintEnd || source.lane(std::max(source.lastLane() - 1, source.firstLane())).hintEnd;
    }
    if (const std::vector<double> planned = source.planned(); !planned.empty())
        end = std::max(end, planned.back());
    if (const std::optional<TimeMark> now = source.now())
        end = std::max(end, now->time);
    // A distant limit would squeeze the attempts into a corner.
    constexpr double FarthestLimit = 5;
    if (const std::optional<TimeMark> limit = source.limit(); limit && limit->time <= end * FarthestLimit)
        end = std::max(end, limit->time);
    if (end <= 0.001 && source.lastLane() == 0)
        end = 1;

    constexpr double LeftRoom = 8;
    const double labelRoom = hinted ? 150 : 84;
    const double perPixel = std::max(end - start, 0.001) / std::max(plotWidth - LeftRoom - labelRoom, 50.0);
    return {start - LeftRoom * perPixel, end + labelRoom * perPixel};
}

LaneRange lanesToShow(const TimelineSource &source, const Span &visible, double plotHeight)
{
    const std::vector<double> planned = source.planned();
    const LaneRange all{source.firstLane(), source.lastLane() + std::ssize(planned)};
    const auto fitting = std::max<qint64>(1, static_cast<qint64>(plotHeight / LabelledLaneHeight));
    if (all.count() <= fitting)
        return all;

    const qint64 plannedInView = std::ranges::upper_bound(planned, visible.to) - planned.begin();
    LaneRange range{
        laneStartedBy(source, visible.from),
        std::min(all.last, laneStartedBy(source, visible.to) + std::max<qint64>(plannedInView, 1))};
    // Filling the height keeps lanes from swelling as the view closes in.
    range.last = std::min(all.last, std::max(range.last, range.first + fitting - 1));
    range.first = std::max(all.first, std::min(range.first, range.last - fitting + 1));
    return range;
}

} // namespace redial::ui
