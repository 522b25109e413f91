#include "ui/compare/compare_charts.h"

#include "core/compare/figure_text.h"
#include "core/retry/explain.h"
#include "core/retry/policy_text.h"
#include "ui/charts/band_chart.h"
#include "ui/compare/player.h"
#include "ui/widgets/controls.h"

#include <QToolButton>

namespace redial::ui {
namespace {

std::vector<Span> inSeconds(const std::vector<TimeRange> &ranges)
{
    std::vector<Span> spans(ranges.size());
    std::ranges::transform(ranges, spans.begin(), [](const TimeRange &range) {
        return Span{toSeconds(range.least), toSeconds(range.most)};
    });
    return spans;
}

QString csvMilliseconds(double seconds)
{
    return decimalText(toMilliseconds(fromSeconds(seconds)));
}

} // namespace

CompareCharts::CompareCharts(Contest &contest)
    : ChartPanel(u"policies"_s), m_contest(contest), m_player(new Player(contest)),
      m_waits(new BandChart(tr("Waits of the policies"),
                            tr("The wait after each attempt, if all fail at once"),
                            tr("Wait after attempt %1"))),
      m_starts(new BandChart(tr("Times of the attempts"), tr("When each attempt starts, if all fail at once"),
                             tr("Start of attempt %1")))
{
    addPage(tr("Timelines"), m_player);
    addPage(tr("Waits"), m_waits);
    addPage(tr("Attempt times"), m_starts);
    QToolButton *logarithmic = makeTextButton(tr("Log scale"));
    logarithmic->setCheckable(true);
    logarithmic->setFont(smallFont());
    addTool(logarithmic);
    logarithmic->hide();
    addChartTools();
    addExport(tr("Chart as CSV…"), "csv", [this] { return fillerOf(csv()); });

    for (const BandChart *chart : {m_waits, m_starts})
        connect(logarithmic, &QToolButton::toggled, chart, &BandChart::setLogarithmic);
    connect(this, &TabPanel::currentChanged, this, [this, logarithmic] {
        logarithmic->setVisible(currentPage() != m_player);
        follow();
    });
    connect(&contest, &Contest::changed, this, &CompareCharts::follow);
    connect(m_player, &Player::picked, this, &CompareCharts::picked);
    connect(m_player, &Player::failed, this, &CompareCharts::failed);
}

void CompareCharts::follow()
{
    auto *chart = qobject_cast<BandChart *>(currentPage());
    if (!chart)
        return;
    QList<BandSeries> series;
    for (const Contender &contender : m_contest.contenders()) {
        const Plan &plan = contender.failing;
        series.append({letterOf(series.size()), inSeconds(chart == m_waits ? plan.waits : plan.starts),
                       contender.isValid && !plan.stop});
    }
    chart->setSeries(std::move(series));
}

QByteArray CompareCharts::csv() const
{
    const auto *chart = qobject_cast<BandChart *>(currentPage());
    QString text = chart == m_waits ? u"letter,policy,after_attempt,least_ms,most_ms\r\n"_s
                                    : u"letter,policy,attempt,earliest_ms,latest_ms\r\n"_s;
    if (!chart)
        text = u"letter,policy,attempt,start_ms,outcome\r\n"_s;
    for (qsizetype place = 0; place < m_contest.contenders().size(); ++place) {
        // A policy's own text starts with its name and has no quote, so no cell can be taken for a formula.
        const QString lead =
            u"%1,\"%2\","_s.arg(letterOf(place), policyText(m_contest.contenders()[place].policy));
        qint64 number = 0;
        const auto addRow = [&](const QString &first, const QString &second) {
            text += lead + QString::number(++number) + u',' + first + u',' + second + u"\r\n"_s;
        };
        if (chart) {
            for (const Span &band : chart->series()[place].bands)
                addRow(csvMilliseconds(band.from), csvMilliseconds(band.to));
        } else {
            for (const PlayedAttempt &attempt : m_player->playoutOf(place).attempts)
                addRow(csvMilliseconds(toSeconds(attempt.start)),
                       attempt.decision ? outcomeLabel(attempt.outcome) : QString());
        }
    }
    return text.toUtf8();
}

} // namespace redial::ui
