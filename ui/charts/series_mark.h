#pragma once

#include <QPainter>

namespace redial::ui {

/// Each series has its own shape, so that they can be told apart without colour.
void paintSeriesMark(QPainter &painter, qsizetype place, const QPointF &centre);
/// A mark and a title for each series, in a row from that point. Gives the point after them.
QPointF paintSeriesLegend(QPainter &painter, QPointF at, const QStringList &titles);

QColor translucent(QColor color, float alpha);

} // namespace redial::ui
