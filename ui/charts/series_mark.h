#pragma once

#include <QPainter>

namespace redial::ui {

/// Each series has its own shape, so that they can be told apart without colour.
void paintSeriesMark(QPainter &painter, qsizetype place, const QPointF &centre);
/// Above a plot: a mark and a title for each series, and a caption in the room that they leave.
void paintSeriesLegend(QPainter &painter, const QRectF &plot, const QStringList &titles,
                       const QString &caption);

QColor translucent(QColor color, float alpha);

} // namespace redial::ui
