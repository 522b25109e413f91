#include "ui/charts/series_mark.h"

#include "ui/theme/theme.h"

#include <cmath>
#include <numbers>

namespace redial::ui {

void paintSeriesMark(QPainter &painter, qsizetype place, const QPointF &centre)
{
    constexpr double Radius = 4.6;
    // Corners, and the turn of the first.
    constexpr auto Shapes =
        std::to_array<std::pair<int, double>>({{16, 0}, {4, 0.125}, {3, 0}, {4, 0}, {3, 0.5}, {5, 0}});
    const auto [corners, turn] = Shapes[place % Shapes.size()];
    QPolygonF shape;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(corner) / corners);
        shape.append(centre
                     + (corners > 4 ? Radius : Radius + 1.2) * QPointF(std::sin(angle), -std::cos(angle)));
    }
    painter.setPen(QPen(colors().surface, 1));
    painter.setBrush(colors().series[place]);
    painter.drawPolygon(shape);
}

QColor translucent(QColor color, float alpha)
{
    color.setAlphaF(alpha);
    return color;
}

void paintSeriesLegend(QPainter &painter, const QRectF &plot, const QStringList &titles,
                       const QString &caption)
{
    QPointF at = plot.topLeft() + QPointF(6, -14);
    for (qsizetype place = 0; place < titles.size(); ++place) {
        paintSeriesMark(painter, place, at);
        painter.setPen(colors().muted);
        painter.drawText(QRectF(at + QPointF(10, -10), QSizeF(400, 20)), Qt::AlignVCenter, titles[place]);
        at.rx() += painter.fontMetrics().horizontalAdvance(titles[place]) + 2 * space::Large;
    }
    const QRectF room(at - QPointF(0, 10), QPointF(plot.right(), at.y() + 10));
    painter.setPen(colors().muted);
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                     painter.fontMetrics().elidedText(caption, Qt::ElideRight, qRound(room.width())));
}

} // namespace redial::ui
