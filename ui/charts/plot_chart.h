#pragma once

#include "ui/charts/chart_view.h"

namespace redial::ui {

/// Series of points on shared axes.
struct Plot {
    enum class Unit { Seconds, Number, Percent };
    /// A raster gives each series a band of its own, in which its points are dots from 0 at the top to 1.
    enum class Style { Lines, Raster };

    struct Axis {
        /// For a tooltip, and as a column of CSV.
        QString name;
        Unit unit = Unit::Number;
    };
    struct Series {
        QString letter;
        /// From left to right.
        QPolygonF points;
        /// In a raster, the dots that stand out.
        QPolygonF successes;
    };

    QString caption;
    Axis across;
    Axis up;
    Style style = Style::Lines;
    QList<Series> series;
    /// A level to rule, such as a capacity.
    std::optional<Tick> level;
    /// A stretch to shade, such as an outage.
    std::optional<Span> shaded;
    QString shadedLabel;

    QByteArray toCsv() const;
};

class PlotChart : public ChartView
{
    Q_OBJECT

public:
    explicit PlotChart(const QString &name);

    const Plot &content() const { return m_plot; }
    void setContent(Plot plot);
    /// What comes after it is not drawn.
    void setPresent(std::optional<double> present);
    QString tipAt(const QPointF &position) const override;

protected:
    Span fullSpan() const override;
    Axes layOut(const Span &visible, const QSizeF &plotSize) override;
    void paintMarks(QPainter &painter) const override;
    void clickAt(const QPointF & /*position*/) override {}

private:
    void paintBackdrop(QPainter &painter) const;
    void paintLabels(QPainter &painter) const;
    void paintLine(QPainter &painter, qsizetype place) const;
    void paintDots(QPainter &painter, qsizetype place) const;

    Plot m_plot;
    std::optional<double> m_present;
};

} // namespace redial::ui
