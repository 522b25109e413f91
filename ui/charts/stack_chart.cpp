#include "ui/charts/stack_chart.h"

#include "ui/charts/series_mark.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>

#include <cmath>
#include <limits>

namespace redial::ui {
namespace {

constexpr double StackBarWidth = 4;
constexpr double StackBarHeight = 17;
constexpr double StackLabelGap = 4;

} // namespace

StackChart::StackChart(const QString &name, const StackSource &source)
    : ChartView(name, 0.0001), m_source(source)
{
    showGrid(Qt::Horizontal);
}

QPointF StackChart::positionOf(qsizetype run, double time) const
{
    return {xScale().toPixel(time),
            yScale().toPixel(static_cast<double>(run)) + std::min(rowHeight() / 4, StackBarHeight / 2 + 2)};
}

QString StackChart::tipAt(const QPointF &position) const
{
    constexpr double Reach = 6;
    constexpr double LabelWidth = 36;
    const std::optional<qsizetype> run = runAt(position);
    const double time =
        std::min(xScale().toValue(position.x() + Reach), m_source.present().value_or(m_source.length()));
    const qsizetype index = run ? attemptAfter(*run, time) - 1 : -1;
    if (index < 0)
        return {};
    const bool isLast = index + 1 == m_source.attemptCount(*run);
    return isLast && position.x() > xScale().toPixel(m_source.attempt(*run, index).end) + LabelWidth
               ? QString()
               : m_source.tip(*run, index);
}

Span StackChart::fullSpan() const
{
    // Room for the last attempt's label.
    const double length = std::max(m_source.length(), 0.01);
    return {-length * 0.01, length * (1 + 56 / std::max(plot().width() - 56, 100.0))};
}

ChartView::Axes StackChart::layOut(const Span &visible, const QSizeF &plotSize)
{
    constexpr double TallestRow = 84;
    const double rows = std::max(static_cast<double>(m_source.runCount()), plotSize.height() / TallestRow);
    Axes axes{timeTicks(std::max(visible.from, 0.0), visible.at(0.98), plotSize.width() / 80),
              {rows - 0.5, -0.5}};
    for (qsizetype run = 0; run < m_source.runCount(); ++run)
        axes.up.append({static_cast<double>(run), m_source.heading(run).letter});
    return axes;
}

void StackChart::paintMarks(QPainter &painter) const
{
    const std::optional<double> present = m_source.present();
    if (const std::optional<double> recovery = m_source.recovery()) {
        painter.fillRect(QRectF(QPointF(xScale().toPixel(0), plot().top()),
                                QPointF(xScale().toPixel(*recovery), plot().bottom())),
                         translucent(colors().error, 0.06F));
        paintMoment(painter, *recovery, tr("server is back"), Tone::Success);
    }
    for (qsizetype run = 0; run < m_source.runCount(); ++run) {
        const qsizetype end = present ? attemptAfter(run, *present) : m_source.attemptCount(run);
        const bool isWhole = end > 0 && end == m_source.attemptCount(run);
        paintHeading(painter, run,
                     (!present && end == 0)
                         || (isWhole && (!present || *present >= m_source.attempt(run, end - 1).end)));
        paintAttempts(painter, run, end);
    }
    if (present)
        paintMoment(painter, *present, {}, Tone::Active);
}

void StackChart::clickAt(const QPointF &position)
{
    if (const std::optional<qsizetype> run = runAt(position))
        emit picked(*run);
}

void StackChart::keyPressEvent(QKeyEvent *event)
{
    for (qsizetype run = 0; run < m_source.runCount(); ++run) {
        if (event->text().toUpper() == m_source.heading(run).letter) {
            emit picked(run);
            return;
        }
    }
    ChartView::keyPressEvent(event);
}

qsizetype StackChart::attemptAfter(qsizetype run, double time) const
{
    qsizetype first = 0;
    for (qsizetype end = m_source.attemptCount(run); first < end;) {
        const qsizetype middle = (first + end) / 2;
        if (m_source.attempt(run, middle).start <= time)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

std::optional<qsizetype> StackChart::runAt(const QPointF &position) const
{
    const qsizetype run = std::llround(yScale().toValue(position.y()));
    return plot().contains(position) && run >= 0 && run < m_source.runCount() ? std::optional(run)
                                                                              : std::nullopt;
}

double StackChart::rowHeight() const
{
    return std::abs(yScale().toPixel(1) - yScale().toPixel(0));
}

void StackChart::paintHeading(QPainter &painter, qsizetype run, bool hasEnded) const
{
    const StackSource::Heading heading = m_source.heading(run);
    const QFontMetricsF metrics(painter.font());
    QRectF line(plot().left() + space::Tight,
                positionOf(run, 0).y() - StackBarHeight / 2 - metrics.height() - 1,
                plot().width() - space::Small, metrics.height());
    if (hasEnded) {
        painter.setPen(colors().of(heading.tone));
        painter.drawText(line, Qt::AlignRight, heading.ending);
    }
    line.setWidth(line.width() - metrics.horizontalAdvance(heading.ending) - space::Large);
    painter.setPen(colors().series[run]);
    painter.drawText(line, Qt::AlignLeft, metrics.elidedText(heading.title, Qt::ElideRight, line.width()));
}

void StackChart::paintAttempts(QPainter &painter, qsizetype run, qsizetype end) const
{
    if (end == 0)
        return;
    const Scale x = xScale();
    const double y = positionOf(run, 0).y();
    const double present = m_source.present().value_or(m_source.length());
    const Lane last = m_source.attempt(run, end - 1);
    painter.setPen(QPen(blend(colors().muted, colors().surface, 0.7F), 1.4));
    painter.drawLine(
        QLineF(x.toPixel(0), y, x.toPixel(std::min(present, last.waitEnd.value_or(last.end))), y));

    const QFontMetricsF metrics(painter.font());
    for (qsizetype index = std::max<qsizetype>(attemptAfter(run, visibleSpan().from) - 1, 0); index < end;) {
        const Lane attempt = m_source.attempt(run, index);
        const double left = x.toPixel(attempt.start);
        if (left > plot().right())
            break;
        const QRectF bar(left, y - StackBarHeight / 2,
                         std::max(x.toPixel(std::min(attempt.end, present)) - left, StackBarWidth),
                         StackBarHeight);
        // Of those that one bar hides, none is drawn but the last of the run.
        const qsizetype next =
            std::max(index + 1, std::min(attemptAfter(run, x.toValue(left + StackBarWidth - 1)), end - 1));
        const double room = next < end ? x.toPixel(m_source.attempt(run, next).start) - bar.right()
                                       : std::numeric_limits<double>::max();
        const QString label = room > 24 || bar.width() > 24 ? labelOf(run, index, next) : QString();
        const QRectF tag(bar.right(), bar.top(),
                         label.isEmpty() ? 0 : metrics.horizontalAdvance(label) + 2 * StackLabelGap,
                         bar.height());
        const bool isInside = tag.width() <= bar.width();
        if (!isInside && tag.width() < room) {
            painter.fillRect(tag, colors().tint(attempt.tone));
            painter.setPen(colors().of(attempt.tone));
            painter.drawText(tag, Qt::AlignCenter, label);
        }
        painter.fillRect(bar.toRect(), colors().of(attempt.tone));
        if (isInside) {
            painter.setPen(colors().surface);
            painter.drawText(bar, Qt::AlignCenter, label);
        }
        index = next;
    }
}

/// Of the attempts that share one bar.
QString StackChart::labelOf(qsizetype run, qsizetype first, qsizetype end) const
{
    constexpr qsizetype MostListed = 3;
    const qsizetype count = end - first;
    QStringList labels;
    for (qsizetype index = first; index < std::min(first + MostListed, end) - 1; ++index)
        labels.append(m_source.label(run, index));
    labels.append(m_source.label(run, end - 1));
    if (count == 1 || labels.last().isEmpty())
        return labels.last();
    if (labels.count(labels.last()) == labels.size())
        return tr("%1 ×%2").arg(labels.last(), QString::number(count));
    return count <= MostListed ? labels.join(u", ")
                               : tr("%1 more, then %2").arg(QString::number(count - 1), labels.last());
}

void StackChart::paintMoment(QPainter &painter, double time, const QString &label, Tone tone) const
{
    const double x = xScale().toPixel(time);
    if (x < plot().left() || x > plot().right())
        return;
    painter.setPen(QPen(colors().of(tone), 1.4, label.isEmpty() ? Qt::SolidLine : Qt::DashLine));
    painter.drawLine(QLineF(x, plot().top() - space::Tight, x, plot().bottom()));
    const double width = painter.fontMetrics().horizontalAdvance(label);
    painter.drawText(
        QPointF(std::clamp(x - width / 2, plot().left(), std::max(plot().left(), plot().right() - width)),
                plot().top() - space::Small),
        label);
}

} // namespace redial::ui
