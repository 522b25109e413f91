#include "ui/charts/timeline_painter.h"

#include "ui/charts/series_mark.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

#include <array>
#include <cmath>

namespace redial::ui {
namespace {

using Part = TimelineSource::Part;

/// An attempt of a millisecond is still a bar.
constexpr double ThinnestBar = 5;
constexpr double Padding = 6;
constexpr double Corner = 4;

QPen dashed(const QColor &color, double width)
{
    QPen pen(color, width, Qt::CustomDashLine, Qt::RoundCap);
    pen.setDashPattern({2, 3});
    return pen;
}

} // namespace

TimelinePainter::TimelinePainter(QPainter &painter, const TimelineSource &source, const Scale &x,
                                 const Scale &y)
    : m_painter(painter), m_source(source), m_x(x), m_y(y),
      m_laneHeight(std::abs(y.pixels.length() / y.values.length())),
      m_barHeight(std::clamp(m_laneHeight * 0.82, 2.0, 22.0)),
      m_labelled(m_laneHeight >= LabelledLaneHeight - 1), m_now(source.now())
{
}

void TimelinePainter::paint(const LaneRange &lanes, qint64 selected)
{
    const LaneRange made{std::max(lanes.first, m_source.firstLane()),
                         std::min(lanes.last, m_source.lastLane())};
    if (selected >= made.first && selected <= made.last)
        paintSelection(selected);
    if (const std::optional<TimeMark> limit = m_source.limit())
        paintMark(*limit, Tone::Error, Qt::DashLine);
    if (m_now)
        paintMark(*m_now, Tone::Active, Qt::SolidLine);

    if (m_laneHeight < 3) {
        paintCrowd(made);
        return;
    }
    paintPlanned(lanes);
    for (qint64 number = made.first; number <= made.last; ++number)
        paintLane(number);
}

void TimelinePainter::paintSelection(qint64 number)
{
    const double height = std::max(m_laneHeight - 2, 2.0);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(translucent(m_colors.accent, m_labelled ? 0.07F : 0.25F));
    m_painter.drawRoundedRect(QRectF(m_x.pixels.from, m_y.toPixel(static_cast<double>(number)) - height / 2,
                                     m_x.pixels.length(), height),
                              6, 6);
}

void TimelinePainter::paintLane(qint64 number)
{
    const Lane lane = m_source.lane(number);
    const double y = m_y.toPixel(static_cast<double>(number));
    const double barEnd = std::max(m_x.toPixel(lane.end), m_x.toPixel(lane.start) + ThinnestBar / 2);
    if (lane.waitEnd) {
        // Solid as far as the wait has gone, and dashed for the rest.
        const double reached = std::clamp(m_now ? m_now->time : *lane.waitEnd, lane.end, *lane.waitEnd);
        const QColor color = blend(m_colors.muted, m_colors.surface, 0.7F);
        if (number < m_source.lastLane()) {
            paintLink(barEnd, m_x.toPixel(*lane.waitEnd), y, QPen(color, 1.4));
        } else if (m_now) {
            paintLink(barEnd, m_x.toPixel(*lane.waitEnd), y, dashed(color, 1.4));
            m_painter.setPen(QPen(m_colors.accent, 2.5, Qt::SolidLine, Qt::RoundCap));
            m_painter.drawLine(QPointF(barEnd, y), QPointF(m_x.toPixel(reached), y));
        } else {
            m_painter.setPen(QPen(color, 1.4));
            m_painter.drawLine(QPointF(barEnd, y), QPointF(m_x.toPixel(reached), y));
        }
    }
    const double labelEnd = paintAttempt(number, lane);
    if (m_labelled) {
        paintWait(number, lane, labelEnd);
        paintCaption(number, lane, labelEnd);
    } else {
        paintThinLabel(number, lane);
    }
}

void TimelinePainter::paintCaption(qint64 number, const Lane &lane, double labelEnd)
{
    const QString caption = m_source.caption(number);
    const double start = m_x.toPixel(lane.start);
    const double roomBefore = start - m_x.pixels.from - Padding;
    const double roomAfter = m_x.pixels.to - labelEnd - Padding;
    bool after = roomAfter >= std::min(widthOf(caption), roomBefore);
    QRectF box(after ? labelEnd + Padding : m_x.pixels.from,
               m_y.toPixel(static_cast<double>(number)) - m_barHeight / 2, after ? roomAfter : roomBefore,
               m_barHeight);
    // A bar that fills its lane has its caption above it, if there is room.
    if (constexpr double Height = 14;
        box.width() < widthOf(caption) && m_laneHeight >= m_barHeight + Height) {
        const double left = std::max(start, m_x.pixels.from);
        if (m_x.pixels.to - left > box.width()) {
            box = {left, box.top() - Height, m_x.pixels.to - left, Height};
            after = true;
        }
    }
    paintText(box, QFontMetricsF(m_painter.font()).elidedText(caption, Qt::ElideRight, box.width()),
              m_colors.muted, after ? Qt::AlignLeft : Qt::AlignRight);
}

void TimelinePainter::paintStretches(const std::vector<Stretch> &stretches, const QRectF &bar)
{
    m_painter.setPen(QPen(blend(m_colors.muted, m_colors.surface, 0.7F), 1.4));
    m_painter.drawLine(QLineF(bar.left(), bar.center().y(), bar.right(), bar.center().y()));
    for (std::size_t place = 0; place < stretches.size(); ++place) {
        const auto &[lane, label] = stretches[place];
        const bool isLast = place + 1 == stretches.size();
        const double left = std::min(m_x.toPixel(lane.start), bar.right() - ThinnestBar);
        const double width = std::max(m_x.toPixel(lane.end) - left, ThinnestBar);
        const double corner = std::min({Corner, width / 2, m_barHeight / 2});
        const QRectF tag(left + width, bar.top(), widthOf(label) + Padding, bar.height());
        const bool isLabelled =
            m_labelled && tag.right() < (isLast ? bar.right() : m_x.toPixel(stretches[place + 1].lane.start));
        // With no room for its label, it is its height that tells of an attempt that did not succeed.
        const double inset = isLabelled || isLast || lane.tone == Tone::Success ? 0 : bar.height() / 4;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_colors.tint(lane.tone));
        if (isLabelled)
            m_painter.drawRoundedRect(tag.adjusted(-corner, 0, 0, 0), Corner, Corner);
        m_painter.setBrush(m_colors.of(lane.tone));
        m_painter.drawRoundedRect(QRectF(left, bar.top() + inset, width, bar.height() - 2 * inset), corner,
                                  corner);
        if (isLabelled)
            paintText(tag, label, m_colors.of(lane.tone), Qt::AlignHCenter);
    }
}

/// A lane too thin for its label has it above, in the space that the staircase leaves, where there is room.
void TimelinePainter::paintThinLabel(qint64 number, const Lane &lane)
{
    const QString label = m_source.label(number, Part::Attempt);
    const QRectF box(m_x.toPixel(lane.end) + ThinnestBar + 1, m_y.toPixel(static_cast<double>(number)) - 14,
                     widthOf(label) + 2, 12);
    if (box.intersects(m_lastThinLabel))
        return;
    m_lastThinLabel = box;
    paintText(box, label, m_colors.of(lane.tone), Qt::AlignLeft);
}

double TimelinePainter::paintAttempt(qint64 number, const Lane &lane)
{
    const double left = m_x.toPixel(lane.start);
    const double width = std::max(m_x.toPixel(lane.end) - left, m_labelled ? ThinnestBar : 3);
    const QRectF bar(left, m_y.toPixel(static_cast<double>(number)) - m_barHeight / 2, width, m_barHeight);
    const QColor color = m_colors.of(lane.tone);

    m_painter.setFont(smallFont(QFont::DemiBold));
    const QString label = m_labelled ? m_source.label(number, Part::Attempt) : QString();
    const double labelWidth = widthOf(label) + 2 * Padding;
    const QRectF inView(QPointF(std::max(bar.left(), m_x.pixels.from), bar.top()), bar.bottomRight());
    const std::vector<Stretch> stretches = m_source.stretches(number);
    const bool inside = stretches.empty() && inView.width() >= labelWidth;
    QRectF tag(bar.right(), bar.top(), inside || !m_labelled ? 0 : labelWidth, bar.height());
    // A label that the edge would cut goes before its bar, where the lane is empty.
    const bool before = tag.left() <= m_x.pixels.to && tag.right() > m_x.pixels.to + Padding
                        && bar.left() - labelWidth >= m_x.pixels.from;
    if (before)
        tag.moveRight(bar.left());
    const double overlap = std::min(width, Corner);

    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(m_colors.tint(lane.tone));
    m_painter.drawRoundedRect(before ? tag.adjusted(0, 0, overlap, 0) : tag.adjusted(-overlap, 0, 0, 0),
                              Corner, Corner);
    m_painter.setBrush(color);
    const double corner = std::min({Corner, width / 2, m_barHeight / 2});
    if (stretches.empty())
        m_painter.drawRoundedRect(bar, corner, corner);
    else
        paintStretches(stretches, bar);
    paintText((inside ? inView : tag).adjusted(Padding, 0, 0, 0), label, inside ? m_colors.surface : color,
              Qt::AlignLeft);
    m_painter.setFont(smallFont());
    return std::max(tag.right(), bar.right());
}

void TimelinePainter::paintWait(qint64 number, const Lane &lane, double labelsFrom)
{
    const double y = m_y.toPixel(static_cast<double>(number));
    double free = std::max(labelsFrom, m_x.pixels.from) + Padding;
    // Too short a wait has its length beside it, where the lane is empty.
    const auto place = [&](const QString &text, const QColor &color, double lineEnd) {
        const double width = widthOf(text) + Padding;
        const double room = std::min(lineEnd, m_x.pixels.to) - Padding - free;
        const bool onLine = room >= width;
        const bool above = onLine && m_laneHeight >= 32;
        QRectF box(onLine ? free + (room - width) / 2 : std::max(free, lineEnd + Padding),
                   y - (above ? 17 : 7.5), width, 15);
        // What the edge would cut goes under the line.
        if (!onLine && box.right() > m_x.pixels.to + Padding && box.left() < m_x.pixels.to + 2 * Padding)
            box.moveTopRight({m_x.pixels.to, y + m_barHeight / 2 - 1});
        if (onLine && !above)
            m_painter.fillRect(box, m_colors.surface);
        paintText(box, text, color, Qt::AlignHCenter);
        free = std::max(box.right(), lineEnd);
    };

    if (lane.waitEnd && m_x.toPixel(*lane.waitEnd) > m_x.pixels.from)
        place(m_source.label(number, Part::Wait), m_colors.muted, m_x.toPixel(*lane.waitEnd));
    if (!lane.hintEnd || m_x.toPixel(*lane.hintEnd) < m_x.pixels.from)
        return;

    const double hintX = std::min(m_x.toPixel(*lane.hintEnd), m_x.pixels.to - Padding);
    const double lineStart = lane.waitEnd ? m_x.toPixel(*lane.waitEnd) : labelsFrom;
    if (hintX > lineStart + Padding) {
        m_painter.setPen(dashed(m_colors.warning, 1.2));
        m_painter.drawLine(QPointF(std::max(lineStart, free), y), QPointF(std::max(hintX, free), y));
    }
    if (m_x.toPixel(*lane.hintEnd) <= m_x.pixels.to)
        paintHint(*lane.hintEnd, y);
    const QString hint = m_source.label(number, Part::Hint);
    // A hint that the wait outlasted is named under its mark, and not at the wait's end.
    if (const double width = widthOf(hint); hintX + width / 2 + Padding < lineStart && m_laneHeight >= 32)
        paintText({std::max(hintX - width / 2, labelsFrom + Padding), y + 5, width, 15}, hint,
                  m_colors.warning, Qt::AlignLeft);
    else
        place(hint, m_colors.warning, std::max(hintX, free));
}

void TimelinePainter::paintHint(double time, double y)
{
    const double x = m_x.toPixel(time);
    constexpr double Radius = 5.5;
    m_painter.setPen(QPen(m_colors.surface, 1.5));
    m_painter.setBrush(m_colors.warning);
    m_painter.drawPolygon(QPolygonF({{x - Radius, y}, {x, y - Radius}, {x + Radius, y}, {x, y + Radius}}));
}

void TimelinePainter::paintPlanned(const LaneRange &lanes)
{
    const std::vector<double> starts = m_source.planned();
    const QColor faint = blend(m_colors.muted, m_colors.surface, 0.5F);

    for (std::size_t i = 0; i < starts.size(); ++i) {
        const qint64 number = m_source.lastLane() + 1 + static_cast<qint64>(i);
        if (number > lanes.last)
            return;
        const double y = m_y.toPixel(static_cast<double>(number));
        const bool andMore = i + 1 == starts.size() && m_source.plansMore();
        const QString word = andMore ? QCoreApplication::translate("Timeline", "and more")
                                     : QCoreApplication::translate("Timeline", "planned");
        const QString label = m_labelled ? word : QString();
        const double width = m_labelled ? widthOf(label) + 2 * Padding : ThinnestBar;
        const QRectF box(m_x.toPixel(starts[i]), y - m_barHeight / 2, width, m_barHeight);
        if (i + 1 < starts.size())
            paintLink(box.left(), m_x.toPixel(starts[i + 1]), y, dashed(faint, 1));
        m_painter.setPen(dashed(faint, 1));
        m_painter.setBrush(m_colors.surface);
        m_painter.drawRoundedRect(box, Corner, Corner);
        paintText(box, label, m_colors.muted, Qt::AlignHCenter);
    }
}

void TimelinePainter::paintCrowd(const LaneRange &lanes)
{
    // Lanes that share a row of pixels are drawn once for each tone among them.
    std::array<std::optional<Span>, ToneCount> times;
    const auto perRow = static_cast<qint64>(std::ceil(1 / m_laneHeight));
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (qint64 first = lanes.first; first <= lanes.last; first += perRow) {
        for (qint64 number = first; number < first + perRow && number <= lanes.last; ++number) {
            const Lane lane = m_source.lane(number);
            std::optional<Span> &time = times[static_cast<std::size_t>(lane.tone)];
            time = Span{time ? time->from : lane.start, lane.end};
        }
        // Side by side, so that one odd outcome among thousands still shows.
        double taken = m_x.pixels.from - ThinnestBar;
        for (std::size_t tone = 0; tone < times.size(); ++tone) {
            if (const std::optional<Span> time = std::exchange(times[tone], std::nullopt)) {
                const double left = std::max(m_x.toPixel(time->from), taken);
                taken = std::max(m_x.toPixel(time->to), left + ThinnestBar);
                m_painter.fillRect(QRectF(left, m_y.toPixel(static_cast<double>(first)) - 1, taken - left, 2),
                                   m_colors.of(static_cast<Tone>(tone)));
            }
        }
    }
}

void TimelinePainter::paintMark(const TimeMark &mark, Tone tone, Qt::PenStyle style)
{
    const double x = m_x.toPixel(mark.time);
    const bool beyond = x > m_x.pixels.to;
    if (x < m_x.pixels.from)
        return;
    const QString label = beyond ? mark.label + QStringLiteral(" →") : mark.label;
    const double width = widthOf(label) + 2 * Padding;
    const double left = std::max(m_x.pixels.from, std::min(x - width / 2, m_x.pixels.to - width));
    const QRectF pill(left, m_y.pixels.to - 22, width, 18);
    const bool filled = style == Qt::SolidLine;

    m_painter.setPen(QPen(m_colors.of(tone), 1.2, style));
    if (!beyond)
        m_painter.drawLine(QPointF(x, pill.bottom()), QPointF(x, m_y.pixels.from));
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(filled ? m_colors.of(tone) : m_colors.tint(tone));
    m_painter.drawRoundedRect(pill, 9, 9);
    paintText(pill, label, filled ? m_colors.surface : m_colors.of(tone), Qt::AlignHCenter);
}

/// Along a lane, then down into the next.
void TimelinePainter::paintLink(double fromX, double toX, double y, const QPen &pen)
{
    const double drop = m_laneHeight - m_barHeight / 2;
    const double x = toX + ThinnestBar / 2;
    const double bend = std::max(0.0, std::min({6.0, x - fromX, drop}));
    QPainterPath path({fromX, y});
    path.lineTo(x - bend, y);
    path.quadTo(x, y, x, y + bend);
    path.lineTo(x, y + drop);
    m_painter.strokePath(path, pen);
}

void TimelinePainter::paintText(const QRectF &box, const QString &text, const QColor &color,
                                Qt::Alignment alignment)
{
    m_painter.setPen(color);
    m_painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip, text);
}

double TimelinePainter::widthOf(const QString &text) const
{
    return QFontMetricsF(m_painter.font()).horizontalAdvance(text);
}

} // namespace redial::ui
