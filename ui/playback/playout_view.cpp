#include "ui/playback/playout_view.h"

#include "core/compare/figure_text.h"
#include "core/retry/explain.h"
#include "ui/playback/play_bar.h"
#include "ui/results/run_source.h"
#include "ui/widgets/controls.h"

namespace redial::ui {

PlayoutView::PlayoutView()
    : m_chart(new StackChart(tr("Timelines of the policies"), *this)), m_bar(new PlayBar),
      m_tools(makeRow({m_bar}))
{
    m_tools->setStretchFactor(m_bar, 1);
    QVBoxLayout *column =
        makeColumn({m_chart, wrap(m_tools, {space::Small, space::Tight, space::Large, space::Small})});
    column->setStretchFactor(m_chart, 1);
    setLayout(column);
    m_frame.setInterval(std::chrono::milliseconds(16));
    connect(&m_frame, &QTimer::timeout, this, &PlayoutView::refresh);
    connect(m_bar, &PlayBar::moved, m_chart, &ChartView::refresh);
    connect(m_chart, &ChartView::picked, this, &PlayoutView::picked);
}

PlayoutView::~PlayoutView()
{
    // It reads this object, which is past its destructor by the time that children go.
    delete m_chart;
}

const Playout &PlayoutView::playoutOf(qsizetype place) const
{
    return m_live ? m_live->playouts()[place] : m_entries[place].playout;
}

StackSource::Heading PlayoutView::heading(qsizetype run) const
{
    const Playout &playout = playoutOf(run);
    Heading heading{letterOf(run), m_entries[run].title};
    if (m_entries[run].playout.attempts.empty())
        return {heading.letter, heading.title, tr("not a valid policy"), Tone::Error};
    if (playout.stop || !isLive())
        heading.ending = describePlayout(playout);
    if (playout.stop && playout.stop != StopReason::Cancelled)
        heading.tone = playout.stop == StopReason::Success ? Tone::Success : Tone::Error;
    return heading;
}

Lane PlayoutView::attempt(qsizetype run, qsizetype index) const
{
    const PlayedAttempt &played = playoutOf(run).attempts[index];
    const Attempt attempt{
        .start = played.start, .end = played.end, .outcome = played.outcome, .decision = played.decision};
    Lane lane{toSeconds(played.start), toSeconds(played.decision ? played.end : Forever), toneOf(attempt)};
    if (const std::optional<Duration> wait = attempt.wait();
        wait && playoutOf(run).stop != StopReason::Cancelled)
        lane.waitEnd = toSeconds(played.end + *wait);
    return lane;
}

QString PlayoutView::label(qsizetype run, qsizetype index) const
{
    const PlayedAttempt &attempt = playoutOf(run).attempts[index];
    return attempt.decision ? outcomeLabel(attempt.outcome) : QString();
}

QString PlayoutView::tip(qsizetype run, qsizetype index) const
{
    const PlayedAttempt &attempt = playoutOf(run).attempts[index];
    const QString head = tr("%1, attempt %2, at %3")
                             .arg(letterOf(run), groupedNumber(index + 1), describeDuration(attempt.start));
    if (!attempt.decision)
        return head;
    const QString reason = explain(*attempt.decision, attempt.outcome, m_entries[run].policy);
    return u"%1: %2\n%3"_s.arg(
        head, describeOutcome(attempt.outcome),
        attempt.decision->stop
            ? capitalized(reason)
            : tr("Then waits %1: %2").arg(describeDuration(attempt.decision->wait), reason));
}

double PlayoutView::length() const
{
    // A real run is drawn on the axis of the virtual one, which then does not move under it.
    double seconds = std::max(recovery().value_or(0), isLive() ? toSeconds(m_live->elapsed()) : 0);
    for (qsizetype run = 0; run < runCount(); ++run) {
        for (const Playout *playout : {&m_entries[run].playout, &playoutOf(run)}) {
            if (!playout->attempts.empty())
                seconds = std::max(seconds,
                                   toSeconds(playout->end() < Forever
                                                 ? playout->end()
                                                 : playout->attempts.back().start + std::chrono::seconds(1)));
        }
    }
    return seconds;
}

std::optional<double> PlayoutView::present() const
{
    return m_bar->present();
}

std::optional<double> PlayoutView::recovery() const
{
    const auto *outage = std::get_if<ServerOutage>(&m_trial.server);
    return outage ? std::optional(toSeconds(outage->length)) : std::nullopt;
}

void PlayoutView::setEntries(std::vector<Entry> entries, const Trial &trial)
{
    m_live.reset();
    m_entries = std::move(entries);
    m_trial = trial;
    refresh();
}

std::optional<QString> PlayoutView::runForReal(Seed seed)
{
    QList<Policy> policies;
    for (const Entry &entry : m_entries)
        policies.append(entry.policy);
    auto live = std::make_unique<LiveTrial>();
    if (std::optional<QString> problem = live->start(policies, m_trial, seed))
        return problem;
    m_live = std::move(live);
    connect(m_live.get(), &LiveTrial::finished, this, [this] {
        refresh();
        emit realRunFinished();
    });
    m_frame.start();
    refresh();
    return std::nullopt;
}

void PlayoutView::stop()
{
    if (m_live)
        m_live->cancel();
}

void PlayoutView::addTool(QWidget *tool)
{
    m_tools->addWidget(tool);
}

void PlayoutView::refresh()
{
    if (!isLive())
        m_frame.stop();
    m_bar->setLength(length(), m_live != nullptr);
    m_bar->follow(isLive() ? std::optional(toSeconds(m_live->elapsed())) : std::nullopt);
    m_chart->refresh();
    emit refreshed();
}

} // namespace redial::ui
