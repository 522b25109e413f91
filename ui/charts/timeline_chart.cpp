#include "ui/charts/timeline_chart.h"

#include "ui/charts/timeline_painter.h"

#include <cmath>

namespace redial::ui {

TimelineChart::TimelineChart(const TimelineSource &source, const QString &name)
    : ChartView(name, 0.0001), m_source(source)
{
    showGrid(Qt::Horizontal);
}

void TimelineChart::setSelected(qint64 number)
{
    m_selected = number;
    viewport()->update();
}

QPointF TimelineChart::positionOf(qint64 number, double time) const
{
    return {xScale().toPixel(time), yScale().toPixel(static_cast<double>(number))};
}

QString TimelineChart::tipAt(const QPointF &position) const
{
    using Part = TimelineSource::Part;
    const qint64 number = laneAt(position);
    if (number < m_source.firstLane() || number > m_lanes.last)
        return {};
    if (number > m_source.lastLane())
        return tr("Attempt %1 is planned.\nIt is made only if the one before it fails.").arg(number);

    constexpr double Reach = 8;
    constexpr double LabelWidth = 48;
    const Lane lane = m_source.lane(number);
    const double x = position.x();
    const double start = xScale().toPixel(lane.start);
    if (x < start - Reach)
        return {};
    if (x <= std::max(xScale().toPixel(lane.end), start + LabelWidth))
        return m_source.tip(number, Part::Attempt);
    if (lane.hintEnd && (!lane.waitEnd || std::abs(x - xScale().toPixel(*lane.hintEnd)) <= Reach))
        return m_source.tip(number, Part::Hint);
    if (x > std::max(xScale().toPixel(lane.waitEnd.value_or(lane.end)), start + LabelWidth) + LabelWidth)
        return {};
    return m_source.tip(number, lane.waitEnd ? Part::Wait : Part::Attempt);
}

Span TimelineChart::fullSpan() const
{
    return timelineExtent(m_source, plot().width());
}

ChartView::Axes TimelineChart::layOut(const Span &visible, const QSizeF &plotSize)
{
    constexpr double TallestLane = 64;
    m_lanes = lanesToShow(m_source, visible, plotSize.height());
    const double rows = std::max(static_cast<double>(m_lanes.count()), plotSize.height() / TallestLane);
    const double top = static_cast<double>(m_lanes.first) - 0.5;
    const double perLabel = plotSize.height() / rows >= LabelledLaneHeight - 1 ? LabelledLaneHeight - 1 : 28;
    // A label at the very end would run off the window.
    return {timeTicks(visible.from, visible.at(0.98), plotSize.width() / 80),
            {top + rows, top},
            numberTicks(m_lanes.first, m_lanes.last, plotSize.height() / perLabel)};
}

void TimelineChart::paintMarks(QPainter &painter) const
{
    TimelinePainter(painter, m_source, xScale(), yScale()).paint(m_lanes, m_selected);
}

void TimelineChart::clickAt(const QPointF &position)
{
    pick(laneAt(position));
}

void TimelineChart::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        pick(m_selected + (event->key() == Qt::Key_Up ? -1 : 1));
    else
        ChartView::keyPressEvent(event);
}

qint64 TimelineChart::laneAt(const QPointF &position) const
{
    return plot().contains(position) ? std::llround(yScale().toValue(position.y())) : 0;
}

void TimelineChart::pick(qint64 number)
{
    if (number >= m_source.firstLane() && number <= m_source.lastLane())
        emit picked(number);
}

} // namespace redial::ui
