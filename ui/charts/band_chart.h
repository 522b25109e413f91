#pragma once

#include "ui/charts/chart_view.h"

namespace redial::ui {

struct BandSeries {
    QString letter;
    /// In seconds, for each number from 1: from the least to the most.
    std::vector<Span> bands;
    /// It goes on past its last band.
    bool isCut = false;
};

/// Several series of ranges on shared axes, against the number of the attempt.
class BandChart : public ChartView
{
    Q_OBJECT

public:
    /// `subject` starts a tooltip, and takes the number: "Wait after attempt %1".
    BandChart(const QString &name, const QString &caption, QString subject);

    const QList<BandSeries> &series() const { return m_series; }
    void setSeries(QList<BandSeries> series);
    void setLogarithmic(bool logarithmic);
    QString tipAt(const QPointF &position) const override;

protected:
    Span fullSpan() const override;
    Axes layOut(const Span &visible, const QSizeF &plotSize) override;
    void paintMarks(QPainter &painter) const override;
    void clickAt(const QPointF & /*position*/) override {}

private:
    /// Bands that share a column of pixels are drawn as one.
    struct Column {
        double number = 0;
        Span seconds;
    };

    Axes logarithmicAxes(const Span &seconds, double height) const;
    double yOf(double seconds) const;
    void paintCrowded(QPainter &painter, qsizetype place) const;
    void paintSpaced(QPainter &painter, qsizetype place, double pitch) const;
    void paintLegend(QPainter &painter) const;

    QString m_subject;
    QList<BandSeries> m_series;
    std::vector<std::vector<Column>> m_columns;
    bool m_isLogarithmic = false;
};

} // namespace redial::ui
