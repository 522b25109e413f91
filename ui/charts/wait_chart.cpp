#include "ui/charts/wait_chart.h"

#include "ui/theme/theme.h"

#include <cmath>

namespace redial::ui {
namespace {

Span widened(const Span &span, double least, double most)
{
    return {std::min(span.from, least), std::max(span.to, most)};
}

QColor bandColor()
{
    return blend(colors().accent, colors().surface, 0.5F);
}

void paintDot(QPainter &painter, const QPointF &centre, bool hinted)
{
    constexpr double Radius = 4.5;
    painter.setPen(QPen(colors().surface, 1.2));
    painter.setBrush(hinted ? colors().warning : colors().text);
    if (hinted) {
        const QPointF across(Radius + 1.5, 0);
        const QPointF up(0, Radius + 1.5);
        painter.drawPolygon(QPolygonF({centre - across, centre - up, centre + across, centre + up}));
    } else {
        painter.drawEllipse(centre, Radius, Radius);
    }
}

} // namespace

WaitChart::WaitChart(const QString &name, const WaitSource &source, QString emptyText)
    : ChartView(name, 2), m_source(source), m_emptyText(std::move(emptyText))
{
    showGrid(Qt::Vertical);
}

QString WaitChart::tipAt(const QPointF &position) const
{
    const std::optional<qint64> number = waitAt(position);
    return number ? m_source.waitTip(*number) : QString();
}

Span WaitChart::fullSpan() const
{
    return {static_cast<double>(m_source.firstWait()) - 0.5,
            static_cast<double>(std::max(m_source.lastWait(), m_source.firstWait())) + 0.5};
}

ChartView::Axes WaitChart::layOut(const Span &visible, const QSizeF &plotSize)
{
    const qint64 first = std::max<qint64>(m_source.firstWait(), std::llround(visible.from));
    const qint64 last = std::min<qint64>(m_source.lastWait(), std::llround(visible.to));
    const auto perColumn = static_cast<qint64>(std::ceil(visible.length() / std::max(plotSize.width(), 1.0)));

    m_columns.clear();
    double tallest = 0.001;
    for (qint64 number = first; number <= last; ++number) {
        const WaitBand band = m_source.band(number);
        if ((number - first) % perColumn == 0)
            m_columns.push_back({static_cast<double>(number), {band.least, band.most}});
        Column &column = m_columns.back();
        column.planned = widened(column.planned, band.least, band.most);
        column.hinted |= band.hinted;
        if (const std::optional<double> actual = band.actual)
            column.actual = widened(column.actual.value_or(Span{*actual, *actual}), *actual, *actual);
        tallest = std::max({tallest, band.most, band.actual.value_or(0)});
    }
    if (m_columns.empty())
        return {};
    const Span vertical{0, tallest * 1.12};
    return {numberTicks(first, last, plotSize.width() / (last < 100 ? 32 : 72)), vertical,
            timeTicks(vertical.from, vertical.to, std::max(plotSize.height() / 24, 3.0))};
}

void WaitChart::paintMarks(QPainter &painter) const
{
    if (m_columns.empty()) {
        painter.fillRect(plot().adjusted(-1, -1, 1, 1), colors().surface);
        painter.setPen(colors().muted);
        painter.drawText(plot(), Qt::AlignCenter, m_emptyText);
        return;
    }
    const double width = std::clamp(0.55 * plot().width() / visibleSpan().length(), 1.5, 36.0);
    for (const Column &column : m_columns)
        paintColumn(painter, column, width);
    paintLegend(painter);
}

void WaitChart::paintColumn(QPainter &painter, const Column &column, double width) const
{
    const double x = xScale().toPixel(column.number);
    const Scale y = yScale();
    const auto bar = [&](const Span &seconds) {
        const double top = y.toPixel(seconds.to);
        return QRectF(x - width / 2, top - 1, width, y.toPixel(seconds.from) - top + 2);
    };
    painter.fillRect(bar({0, column.planned.from}), colors().tint(Tone::Active));
    painter.fillRect(bar(column.planned), bandColor());
    painter.fillRect(bar({column.planned.from, column.planned.from}), colors().accent);
    if (column.actual && width >= 4)
        paintDot(painter, {x, y.toPixel(column.actual->to)}, column.hinted);
    else if (column.actual)
        painter.fillRect(bar(*column.actual), column.hinted ? colors().warning : colors().text);
}

void WaitChart::paintLegend(QPainter &painter) const
{
    QPointF at(plot().left() + 6, plot().top() - 14);
    const auto caption = [&](const QString &text) {
        painter.setPen(colors().muted);
        painter.drawText(QRectF(at + QPointF(10, -10), QSizeF(400, 20)), Qt::AlignVCenter, text);
        at.rx() += painter.fontMetrics().horizontalAdvance(text) + 2 * space::Large;
    };
    painter.fillRect(QRectF(at - QPointF(5, 5), QSizeF(10, 10)), bandColor());
    caption(tr("Planned wait after each attempt"));
    if (std::ranges::any_of(m_columns, [](const Column &column) { return column.actual.has_value(); })) {
        paintDot(painter, at, false);
        caption(tr("Actual"));
    }
    if (std::ranges::any_of(m_columns, &Column::hinted)) {
        paintDot(painter, at, true);
        caption(tr("Set by the server"));
    }
}

void WaitChart::clickAt(const QPointF &position)
{
    if (const std::optional<qint64> number = waitAt(position))
        emit picked(*number);
}

std::optional<qint64> WaitChart::waitAt(const QPointF &position) const
{
    const qint64 number = std::llround(xScale().toValue(position.x()));
    const bool exists = number >= m_source.firstWait() && number <= m_source.lastWait();
    return exists && plot().contains(position) ? std::optional(number) : std::nullopt;
}

} // namespace redial::ui
