#include "ui/charts/band_chart.h"

#include "core/base/duration.h"
#include "core/base/text.h"
#include "ui/charts/series_mark.h"
#include "ui/theme/theme.h"

#include <cmath>

namespace redial::ui {
BandChart::BandChart(const QString &name, const QString &caption, QString subject)
    : ChartView(name, 2), m_subject(std::move(subject))
{
    setAccessibleDescription(caption);
    showGrid(Qt::Vertical);
}

void BandChart::setSeries(QList<BandSeries> series)
{
    m_series = std::move(series);
    m_columns.clear();
    refresh();
}

void BandChart::setLogarithmic(bool logarithmic)
{
    m_isLogarithmic = logarithmic;
    refresh();
}

QString BandChart::tipAt(const QPointF &position) const
{
    const qint64 number = std::llround(xScale().toValue(position.x()));
    QStringList lines;
    for (const BandSeries &series : m_series) {
        if (number < 1 || number > std::ssize(series.bands))
            continue;
        QStringList ends{describeDuration(fromSeconds(series.bands[number - 1].from)),
                         describeDuration(fromSeconds(series.bands[number - 1].to))};
        ends.removeDuplicates();
        lines.append(u"%1: %2"_s.arg(series.letter, ends.join(u" to ")));
    }
    return lines.isEmpty() || !plot().contains(position)
               ? QString()
               : m_subject.arg(groupedNumber(number)) + u'\n' + lines.join(u'\n');
}

Span BandChart::fullSpan() const
{
    std::size_t longest = 1;
    for (const BandSeries &series : m_series)
        longest = std::max(longest, series.bands.size());
    return {0.5, static_cast<double>(longest) + 0.5};
}

ChartView::Axes BandChart::layOut(const Span &visible, const QSizeF &plotSize)
{
    const qint64 first = std::max<qint64>(1, std::llround(visible.from));
    const qint64 last = std::llround(visible.to - 0.01);
    const auto perColumn =
        static_cast<qint64>(std::ceil(visible.length() / std::max(plotSize.width() / 2, 1.0)));
    // From the least that is above zero.
    Span seconds{std::numeric_limits<double>::max(), 0.001};
    m_columns.assign(m_series.size(), {});
    for (qsizetype place = 0; place < m_series.size(); ++place) {
        const std::vector<Span> &bands = m_series.at(place).bands;
        std::vector<Column> &columns = m_columns[place];
        for (qint64 number = first; number <= std::min<qint64>(last, std::ssize(bands)); ++number) {
            const Span &band = bands[number - 1];
            if ((number - first) % perColumn == 0)
                columns.push_back({static_cast<double>(number), band});
            columns.back().seconds = {std::min(columns.back().seconds.from, band.from),
                                      std::max(columns.back().seconds.to, band.to)};
            if (band.to > 0)
                seconds = {std::min(seconds.from, band.from > 0 ? band.from : band.to / 2),
                           std::max(seconds.to, band.to)};
        }
    }
    const Span linear{-seconds.to * 0.03, seconds.to * 1.08};
    Axes axes = m_isLogarithmic
                    ? logarithmicAxes(seconds, plotSize.height())
                    : Axes{{}, linear, timeTicks(0, linear.to, std::max(plotSize.height() / 36, 3.0))};
    axes.across = numberTicks(first, last, plotSize.width() / (last < 100 ? 40 : 72));
    return axes;
}

ChartView::Axes BandChart::logarithmicAxes(const Span &seconds, double height) const
{
    // Zero has no place on such a scale, and is drawn on its floor.
    const double floor = std::floor(std::log10(std::min(seconds.from, seconds.to)) - 0.05) - 0.5;
    Axes axes{{}, {floor - 0.1, std::log10(seconds.to) + 0.2}, {{floor, u"0"_s}}};
    const double closest = axes.vertical.length() * 20 / std::max(height, 1.0);
    for (const double time : {1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 60.0, 600.0, 3600.0, 36e3, 864e2,
                              864e3, 864e4, 864e5, 864e6}) {
        const double place = std::log10(time);
        if (place >= axes.up.last().value + std::min(closest, axes.up.size() == 1 ? 0.49 : closest)
            && place < axes.vertical.to)
            axes.up.append({place, describeDuration(fromSeconds(time))});
    }
    return axes;
}

double BandChart::yOf(double seconds) const
{
    const Scale y = yScale();
    return y.toPixel(m_isLogarithmic ? std::max(std::log10(seconds), y.values.from + 0.1) : seconds);
}

void BandChart::paintMarks(QPainter &painter) const
{
    const double pitch = plot().width() / visibleSpan().length();
    for (qsizetype place = 0; place < std::ssize(m_columns); ++place)
        pitch >= 12 ? paintSpaced(painter, place, pitch) : paintCrowded(painter, place);
    paintLegend(painter);
}

void BandChart::paintSpaced(QPainter &painter, qsizetype place, double pitch) const
{
    // Side by side, so that equal waits do not hide each other.
    const double width = std::min(0.7 * pitch / static_cast<double>(m_series.size()), 14.0);
    const double shift = width * (static_cast<double>(place) - static_cast<double>(m_series.size() - 1) / 2);
    const QColor color = colors().series[place];
    QPolygonF middles;
    for (const auto &[number, seconds] : m_columns[place]) {
        const double x = xScale().toPixel(number) + shift;
        const double half = std::max(width / 2 - 1, 1.0);
        painter.fillRect(QRectF(QPointF(x - half, yOf(seconds.to)), QPointF(x + half, yOf(seconds.from))),
                         translucent(color, 0.35F));
        middles.append({x, yOf(seconds.at(0.5))});
    }
    painter.setPen(QPen(color, 1.5));
    for (qsizetype index = 1; index < middles.size(); ++index)
        painter.drawLine(middles[index - 1], middles[index]);
    for (const QPointF &middle : std::as_const(middles))
        paintSeriesMark(painter, place, middle);
}

void BandChart::paintCrowded(QPainter &painter, qsizetype place) const
{
    const std::vector<Column> &columns = m_columns[place];
    const QColor color = colors().series[place];
    const Scale x = xScale();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Column &column = columns[index];
        const Column &next = columns[std::min(index + 1, columns.size() - 1)];
        const int left = qRound(x.toPixel(column.number));
        const int width = std::max(qRound(x.toPixel(next.number)) - left, 1);
        const int top = qRound(yOf(column.seconds.to));
        const auto [high, low] =
            std::minmax({qRound(yOf(column.seconds.at(0.5))), qRound(yOf(next.seconds.at(0.5)))});
        painter.fillRect(left, top, width, qRound(yOf(column.seconds.from)) - top, translucent(color, 0.22F));
        painter.fillRect(left, qRound(yOf(column.seconds.at(0.5))) - 1, width, 2, color);
        painter.fillRect(left + width - 1, high - 1, 2, low - high + 2, color);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (!columns.empty())
        paintSeriesMark(painter, place,
                        {x.toPixel(columns.back().number), yOf(columns.back().seconds.at(0.5))});
}

void BandChart::paintLegend(QPainter &painter) const
{
    QStringList titles;
    for (const BandSeries &series : m_series)
        titles.append(series.isCut
                          ? tr("%1, cut at #%2").arg(series.letter, groupedNumber(std::ssize(series.bands)))
                          : series.letter);
    paintSeriesLegend(painter, plot(), titles, accessibleDescription());
}

} // namespace redial::ui
