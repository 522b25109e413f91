#include "ui/charts/plot_chart.h"

#include "core/base/duration.h"
#include "core/base/text.h"
#include "ui/charts/series_mark.h"
#include "ui/theme/theme.h"

#include <cmath>

namespace redial::ui {
namespace {

QString describeValue(double value, Plot::Unit unit)
{
    if (unit == Plot::Unit::Seconds)
        return describeDuration(fromSeconds(value));
    const QString number =
        value >= 1000 ? groupedNumber(std::llround(value)) : decimalText(std::round(value * 100) / 100);
    return unit == Plot::Unit::Percent ? number + u'%' : number;
}

QList<Tick> ticksIn(const Span &span, Plot::Unit unit, double most)
{
    const double from = std::max(span.from, 0.0);
    if (unit == Plot::Unit::Seconds)
        return timeTicks(from, span.to, std::max(most, 2.0));
    const double rough = std::max(span.length() / std::max(most, 2.0), 0.01);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * power;
    for (const int lead : {5, 2, 1})
        step = lead * power >= rough ? lead * power : step;
    QList<Tick> ticks;
    for (qint64 count = std::llround(std::ceil(from / step)); static_cast<double>(count) * step <= span.to;
         ++count)
        ticks.append(
            {static_cast<double>(count) * step, describeValue(static_cast<double>(count) * step, unit)});
    return ticks;
}

} // namespace

QByteArray Plot::toCsv() const
{
    const auto column = [](const Axis &axis) {
        return axis.unit == Unit::Seconds ? axis.name + u" (s)"_s : axis.name;
    };
    const bool isRaster = style == Style::Raster;
    QString text = u"letter,%1,%2%3\r\n"_s.arg(column(across), column(up), isRaster ? u",succeeded" : u"");
    for (const Series &one : series) {
        for (const QPolygonF *points : {&one.points, &one.successes}) {
            const QString last = points == &one.points ? u",0"_s : u",1"_s;
            for (const QPointF &point : *points)
                text += u"%1,%2,%3%4\r\n"_s.arg(one.letter, decimalText(point.x()), decimalText(point.y()),
                                                isRaster ? last : QString());
        }
    }
    return text.toUtf8();
}

PlotChart::PlotChart(const QString &name) : ChartView(name, 0.01)
{
    showGrid(Qt::Vertical);
}

void PlotChart::setContent(Plot plot)
{
    m_plot = std::move(plot);
    setAccessibleDescription(m_plot.caption);
    fit();
}

void PlotChart::setPresent(std::optional<double> present)
{
    m_present = present;
    viewport()->update();
}

QString PlotChart::tipAt(const QPointF &position) const
{
    if (!plot().contains(position))
        return {};
    const double x = xScale().toValue(position.x());
    QStringList lines{u"%1 %2"_s.arg(capitalized(m_plot.across.name), describeValue(x, m_plot.across.unit))};
    for (const Plot::Series &series : m_plot.series) {
        if (m_plot.style == Plot::Style::Raster || series.points.isEmpty())
            continue;
        const QPointF nearest = std::ranges::min(
            series.points, {}, [x](const QPointF &point) { return std::abs(point.x() - x); });
        lines.append(u"%1: %2"_s.arg(series.letter, describeValue(nearest.y(), m_plot.up.unit)));
    }
    return lines.join(u'\n');
}

Span PlotChart::fullSpan() const
{
    double last = 0.01;
    for (const Plot::Series &series : m_plot.series)
        last =
            std::max({last, series.points.boundingRect().right(), series.successes.boundingRect().right()});
    return {-last * 0.01, last * 1.02};
}

ChartView::Axes PlotChart::layOut(const Span &visible, const QSizeF &plotSize)
{
    Axes axes{ticksIn(visible, m_plot.across.unit, plotSize.width() / 80)};
    // Room above for the label of what is shaded.
    const double headroom = m_plot.shaded ? 20 / std::max(plotSize.height() - 20, 40.0) : 0;
    if (m_plot.style == Plot::Style::Raster) {
        const auto rows = static_cast<double>(std::max<qsizetype>(m_plot.series.size(), 1));
        axes.vertical = {rows, -rows * headroom};
        for (qsizetype place = 0; place < m_plot.series.size(); ++place)
            axes.up.append({static_cast<double>(place) + 0.5, m_plot.series.at(place).letter});
        return axes;
    }
    double top = m_plot.up.unit == Plot::Unit::Percent ? 100 : m_plot.level.value_or(Tick{1, {}}).value;
    for (const Plot::Series &series : std::as_const(m_plot.series))
        top = std::max(top, series.points.boundingRect().bottom());
    axes.vertical = {-top * 0.02, top * (1 + std::max(headroom, 0.08))};
    axes.up = ticksIn(axes.vertical, m_plot.up.unit, plotSize.height() / 36);
    return axes;
}

void PlotChart::paintMarks(QPainter &painter) const
{
    QStringList letters;
    for (const Plot::Series &series : m_plot.series)
        letters.append(series.letter);
    paintSeriesLegend(painter, plot(), letters, m_plot.caption);
    painter.setClipRect(plot());
    paintBackdrop(painter);
    if (m_present) {
        const double x = xScale().toPixel(*m_present);
        painter.setPen(QPen(colors().accent, 1));
        painter.drawLine(QPointF(x, plot().top()), QPointF(x, plot().bottom()));
        painter.setClipRect(
            QRectF(plot().topLeft(), QPointF(std::clamp(x, plot().left(), plot().right()), plot().bottom())));
    }
    for (qsizetype place = 0; place < m_plot.series.size(); ++place)
        m_plot.style == Plot::Style::Raster ? paintDots(painter, place) : paintLine(painter, place);
    painter.setClipRect(plot());
    paintLabels(painter);
}

void PlotChart::paintBackdrop(QPainter &painter) const
{
    if (m_plot.shaded) {
        painter.fillRect(QRectF(QPointF(xScale().toPixel(m_plot.shaded->from), plot().top()),
                                QPointF(xScale().toPixel(m_plot.shaded->to), plot().bottom())),
                         translucent(colors().error, 0.08F));
    }
    if (!m_plot.level)
        return;
    const double y = yScale().toPixel(m_plot.level->value);
    painter.setPen(QPen(colors().muted, 1, Qt::DashLine));
    painter.drawLine(QPointF(plot().left(), y), QPointF(plot().right(), y));
}

/// Over the series, each on a ground of its own.
void PlotChart::paintLabels(QPainter &painter) const
{
    const auto boxFor = [&painter](const QString &text) {
        return QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + space::Small, 16);
    };
    const auto paint = [&painter](const QRectF &box, const QString &text, Tone tone) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors().tint(tone));
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(colors().of(tone));
        painter.drawText(box, Qt::AlignCenter, text);
    };
    if (m_plot.shaded && xScale().toPixel(m_plot.shaded->to) > plot().left()) {
        const QPointF corner(std::max(xScale().toPixel(m_plot.shaded->from), plot().left()), plot().top());
        paint(boxFor(m_plot.shadedLabel).translated(corner), m_plot.shadedLabel, Tone::Error);
    }
    if (m_plot.level) {
        QRectF box = boxFor(m_plot.level->label);
        box.moveBottomRight({plot().right(), yScale().toPixel(m_plot.level->value) - 2});
        paint(box, m_plot.level->label, Tone::Neutral);
    }
}

void PlotChart::paintLine(QPainter &painter, qsizetype place) const
{
    const Scale x = xScale();
    const Scale y = yScale();
    QPolygonF line;
    for (const QPointF &point : m_plot.series[place].points)
        line.append({x.toPixel(point.x()), y.toPixel(point.y())});
    // Singly, since stroking one jagged path takes many times as long.
    painter.setPen(QPen(colors().series[place], 1.6, Qt::SolidLine, Qt::RoundCap));
    for (qsizetype index = 1; index < line.size(); ++index)
        painter.drawLine(line[index - 1], line[index]);
    const qsizetype stride = std::max<qsizetype>(line.size() / 6, 1);
    for (qsizetype index = stride * place / m_plot.series.size(); index < line.size(); index += stride)
        paintSeriesMark(painter, place, line[index]);
}

void PlotChart::paintDots(QPainter &painter, qsizetype place) const
{
    const Scale x = xScale();
    const Scale y = yScale();
    const auto paint = [&](const QPolygonF &points, int size, const QColor &color) {
        for (const QPointF &point : points) {
            painter.fillRect(qRound(x.toPixel(point.x())) - size / 2,
                             qRound(y.toPixel(static_cast<double>(place) + 0.05 + 0.87 * point.y()))
                                 - size / 2,
                             size, size, color);
        }
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (place > 0)
        painter.fillRect(QRectF(plot().left(), y.toPixel(static_cast<double>(place)), plot().width(), 1),
                         colors().muted);
    paint(m_plot.series[place].points, 2, colors().series[place]);
    paint(m_plot.series[place].successes, 4, colors().text);
}

} // namespace redial::ui
