#pragma once

#include "ui/charts/timeline_layout.h"

#include <QPen>
#include <QRectF>

class QPainter;

namespace redial::ui {

/// Paints one frame of a timeline.
class TimelinePainter
{
public:
    TimelinePainter(QPainter &painter, const TimelineSource &source, const Scale &x, const Scale &y);

    void paint(const LaneRange &lanes, qint64 selected);

private:
    void paintSelection(qint64 number);
    void paintLane(qint64 number);
    double paintAttempt(qint64 number, const Lane &lane);
    void paintStretches(const std::vector<Stretch> &stretches, const QRectF &bar);
    void paintCaption(qint64 number, const Lane &lane, double labelEnd);
    void paintWait(qint64 number, const Lane &lane, double labelsFrom);
    void paintThinLabel(qint64 number, const Lane &lane);
    void paintHint(double time, double y);
    void paintPlanned(const LaneRange &lanes);
    void paintCrowd(const LaneRange &lanes);
    void paintMark(const TimeMark &mark, Tone tone, Qt::PenStyle style);
    void paintLink(double fromX, double toX, double y, const QPen &pen);
    void paintText(const QRectF &box, const QString &text, const QColor &color, Qt::Alignment alignment);
    double widthOf(const QString &text) const;

    QPainter &m_painter;
    const TimelineSource &m_source;
    const Colors &m_colors = colors();
    Scale m_x;
    Scale m_y;
    double m_laneHeight;
    double m_barHeight;
    bool m_labelled;
    std::optional<TimeMark> m_now;
    QRectF m_lastThinLabel;
};

} // namespace redial::ui
