#include "core/reports/svg_timeline.h"

#include "core/base/ticks.h"
#include "core/reports/markup.h"
#include "core/retry/explain.h"
#include "core/run/report.h"

#include <cmath>
#include <numeric>

namespace redial {
namespace {

QString svgNumber(double value)
{
    return decimalText(std::round(value * 100) / 100);
}

/// Times are placed in percent of the width, so the page can be any width while its text keeps its size.
class TimelineDrawing
{
public:
    TimelineDrawing(Markup &svg, Duration length, qsizetype lanes, const QString &kind, const QString &name)
        : m_svg(svg), m_length(std::max(length, Duration(1))), m_laneHeight(laneHeightFor(lanes)),
          m_height(m_laneHeight * static_cast<double>(lanes)),
          m_root(svg.open(
              "svg", {{"class", u"timeline %1%2"_s.arg(kind, m_laneHeight == FullLane ? u"" : u" crowded")},
                      {"height", svgNumber(m_height + AxisHeight)},
                      {"role", "img"},
                      {"aria-label", name}}))
    {
        for (const Tick &tick : timeTicks(0, toSeconds(m_length), 6)) {
            const QString x = xOf(fromSeconds(tick.value));
            m_svg.single("line", {{"class", "grid"}, {"x1", x}, {"x2", x}, {"y2", svgNumber(m_height + 2)}});
            m_svg.leaf("text", tick.label, {{"class", "tick"}, {"x", x}, {"y", svgNumber(m_height + 14)}});
        }
    }

    void moveTo(qsizetype lane) { m_y = (static_cast<double>(lane) + 0.5) * m_laneHeight; }

    void name(const QString &text) { label("name", Duration::zero(), -12, text); }
    void outcome(Duration time, const QString &tone, const QString &text)
    {
        label(u"outcome "_s + tone, time, 8, text);
    }

    void wait(Duration from, Duration to)
    {
        const QString y = svgNumber(m_y);
        m_svg.single("line", {{"class", "wait"}, {"x1", xOf(from)}, {"x2", xOf(to)}, {"y1", y}, {"y2", y}});
    }

    /// Its outline keeps the briefest of bars in sight.
    void bar(Duration from, Duration to, const QString &tone, const QString &tip)
    {
        const double height = std::clamp(m_laneHeight - 12, 1.0, 12.0);
        const Markup::Element rect =
            m_svg.open("rect", {{"class", tone},
                                {"x", xOf(from)},
                                {"y", svgNumber(m_y - height / 2)},
                                {"width", xOf(std::max(to - from, m_length / 2000 + Duration(1)))},
                                {"height", svgNumber(height)}});
        m_svg.leaf("title", tip);
    }

private:
    static constexpr double AxisHeight = 24;
    static constexpr double FullLane = 24;

    static double laneHeightFor(qsizetype lanes)
    {
        constexpr qsizetype MostLabelled = 60;
        constexpr double CrowdHeight = 360;
        return lanes <= MostLabelled ? FullLane : CrowdHeight / static_cast<double>(lanes);
    }

    QString xOf(Duration time) const { return svgNumber(100 * toSeconds(time) / toSeconds(m_length)) + u'%'; }

    void label(const QString &kind, Duration time, int shift, const QString &text)
    {
        if (m_laneHeight == FullLane) {
            m_svg.leaf(
                "text", text,
                {{"class", kind}, {"x", xOf(time)}, {"dx", QString::number(shift)}, {"y", svgNumber(m_y)}});
        }
    }

    Markup &m_svg;
    Duration m_length;
    double m_laneHeight;
    double m_height;
    double m_y = 0;
    Markup::Element m_root;
};

QString attemptTip(const Attempt &attempt, const RunRecord &record)
{
    return attemptLine(attempt, record, describeOutcome(attempt.outcome));
}

void drawRequest(TimelineDrawing &drawing, const RequestReport &request)
{
    constexpr qsizetype LongestName = 32;
    const Duration end = request.start + request.duration();
    const QString tone = toneClass(request.state);
    drawing.name(excerpt(request.name, LongestName));
    if (!request.record) {
        drawing.bar(request.start, end, tone, request.name + u'\n' + request.brief());
        drawing.outcome(end, tone, nameOf(StateNames, request.state));
        return;
    }
    const Attempt &last = request.record->attempts().back();
    if (last.number > 1 || last.wait())
        drawing.wait(request.start, end);
    for (const Attempt *attempt : listedAttempts(*request.record)) {
        drawing.bar(request.start + attempt->start, request.start + attempt->end,
                    attempt == &last ? tone : toneClass(*attempt),
                    request.name + u'\n' + attemptTip(*attempt, *request.record));
    }
    drawing.outcome(end, tone, shortOutcome(request));
}

} // namespace

QString toneClass(BatchResult::State state)
{
    if (state == BatchResult::State::Succeeded)
        return "good";
    return isFailure(state) ? u"bad"_s : u"idle"_s;
}

QString toneClass(const Attempt &attempt)
{
    switch (gradeOf(attempt)) {
    case AttemptGrade::Succeeded: return "good";
    case AttemptGrade::Rejected: return "warn";
    case AttemptGrade::ServerError: return "bad";
    case AttemptGrade::Lost: return "lost";
    case AttemptGrade::InFlight:
    case AttemptGrade::Cancelled: break;
    }
    return "idle";
}

QString anchorOf(qsizetype place)
{
    return u"request-%1"_s.arg(place + 1);
}

void writeBatchTimeline(Markup &svg, const BatchReport &report)
{
    TimelineDrawing drawing(svg, report.duration(), report.size(), "whole", "Timeline of all requests");
    // Failures are drawn last, so that in a crowd no success covers one.
    std::vector<qsizetype> places(report.size());
    std::ranges::iota(places, 0);
    std::ranges::stable_sort(places, {}, [&report](qsizetype place) { return report.hasFailed(place); });
    for (const qsizetype place : places) {
        svg.endLine();
        const Markup::Element link = svg.open("a", {{"href", u'#' + anchorOf(place)}});
        drawing.moveTo(place);
        drawRequest(drawing, report.request(place));
    }
}

void writeRunTimeline(Markup &svg, const RunRecord &record)
{
    const QList<const Attempt *> attempts = listedAttempts(record);
    TimelineDrawing drawing(svg, record.totalTime(), attempts.size(), "single", "Timeline of attempts");
    for (qsizetype lane = 0; lane < attempts.size(); ++lane) {
        const Attempt &attempt = *attempts[lane];
        drawing.moveTo(lane);
        drawing.name(u'#' + groupedNumber(attempt.number));
        if (const std::optional<Duration> waited = record.waitedAfter(attempt))
            drawing.wait(attempt.end, attempt.end + *waited);
        drawing.bar(attempt.start, attempt.end, toneClass(attempt), attemptTip(attempt, record));
        drawing.outcome(attempt.end, toneClass(attempt), outcomeLabel(attempt.outcome));
    }
}

} // namespace redial
