#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/timeline_layout.h"

namespace redial::ui {

/// A lane for each attempt, against time.
class TimelineChart : public ChartView
{
    Q_OBJECT

public:
    /// The source must outlive the chart.
    explicit TimelineChart(const TimelineSource &source, const QString &name = tr("Timeline of attempts"));

    void setSelected(qint64 number);
    /// Where a moment in a lane is drawn.
    QPointF positionOf(qint64 number, double time) const;
    QString tipAt(const QPointF &position) const override;

protected:
    Span fullSpan() const override;
    Axes layOut(const Span &visible, const QSizeF &plotSize) override;
    void paintMarks(QPainter &painter) const override;
    void clickAt(const QPointF &position) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    qint64 laneAt(const QPointF &position) const;
    void pick(qint64 number);

    const TimelineSource &m_source;
    LaneRange m_lanes;
    qint64 m_selected = 0;
};

} // namespace redial::ui
