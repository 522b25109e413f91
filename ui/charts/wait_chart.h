#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/wait_source.h"

namespace redial::ui {

/// Each wait's planned band, and the actual wait where there is one.
class WaitChart : public ChartView
{
    Q_OBJECT

public:
    /// The source must outlive the chart. `emptyText` stands in for no waits.
    WaitChart(const QString &name, const WaitSource &source, QString emptyText);

    QString tipAt(const QPointF &position) const override;

protected:
    Span fullSpan() const override;
    Axes layOut(const Span &visible, const QSizeF &plotSize) override;
    void paintMarks(QPainter &painter) const override;
    void clickAt(const QPointF &position) override;

private:
    /// Waits that share a column of pixels are drawn as one.
    struct Column {
        double number = 0;
        Span planned;
        std::optional<Span> actual;
        bool hinted = false;
    };

    void paintColumn(QPainter &painter, const Column &column, double width) const;
    void paintLegend(QPainter &painter) const;
    std::optional<qint64> waitAt(const QPointF &position) const;

    const WaitSource &m_source;
    QString m_emptyText;
    std::vector<Column> m_columns;
};

} // namespace redial::ui
