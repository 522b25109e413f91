#include "ui/compare/player.h"

#include "core/compare/figure_text.h"
#include "core/retry/explain.h"
#include "core/run/summary.h"
#include "ui/results/run_source.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace redial::ui {
namespace {

constexpr int ScrubberSteps = 1000;
/// A run of any length is played in at most this many seconds.
constexpr double LongestPlay = 8;

} // namespace

Player::Player(Contest &contest)
    : m_contest(contest), m_chart(new StackChart(tr("Timelines of the policies"), *this)),
      m_play(makeIconButton("play", tr("Play or pause"))), m_scrubber(new QSlider(Qt::Horizontal)),
      m_time(makeCaption({})), m_real(new QPushButton)
{
    m_scrubber->setAccessibleName(tr("Time"));
    m_scrubber->setRange(0, ScrubberSteps);
    m_scrubber->setSingleStep(10);
    m_scrubber->setPageStep(100);
    m_time->setAccessibleName(tr("Present"));
    m_time->setFixedWidth(m_time->fontMetrics().horizontalAdvance(tr("00 min 00 s, virtual")));
    m_real->setToolTip(tr("Send real requests under each policy, to a lab on this machine"));
    QToolButton *shuffle = makeTextButton(tr("New draws"));
    shuffle->setToolTip(tr("Play again with other jitter"));
    QVBoxLayout *column =
        makeColumn({m_chart, wrap(makeRow({m_play, m_scrubber, m_time, shuffle, m_real}),
                                  {space::Small, space::Tight, space::Large, space::Small})});
    column->setStretchFactor(m_chart, 1);
    setLayout(column);

    m_frame.setInterval(std::chrono::milliseconds(16));
    connect(&m_frame, &QTimer::timeout, this, &Player::advance);
    connect(m_play, &QToolButton::clicked, this, &Player::togglePlaying);
    connect(m_real, &QPushButton::clicked, this, &Player::toggleLive);
    connect(m_chart, &ChartView::picked, this, &Player::picked);
    connect(m_scrubber, &QSlider::valueChanged, this, [this](int step) {
        m_frame.stop();
        m_progress = double(step) / ScrubberSteps;
        refresh();
    });
    connect(shuffle, &QToolButton::clicked, this, [this] {
        Questions questions = m_contest.questions();
        questions.seed += Contest::Most;
        m_contest.setQuestions(questions);
    });
    connect(&contest, &Contest::changed, this, [this] {
        // A real run was of what they were before.
        if (std::exchange(m_live, nullptr))
            m_frame.stop();
        refresh();
    });
    refresh();
}

Player::~Player()
{
    // It reads this object, which is past its destructor by the time that children go.
    delete m_chart;
}

const Playout &Player::playoutOf(qsizetype place) const
{
    return m_live ? m_live->playouts()[place] : m_contest.contenders()[place].playout;
}

StackSource::Heading Player::heading(qsizetype run) const
{
    const Playout &playout = playoutOf(run);
    Heading heading{letterOf(run), m_contest.contenders()[run].text};
    if (playout.stop || !isLive())
        heading.ending = describePlayout(playout);
    if (playout.stop && playout.stop != StopReason::Cancelled)
        heading.tone = playout.stop == StopReason::Success ? Tone::Success : Tone::Error;
    return heading;
}

Lane Player::attempt(qsizetype run, qsizetype index) const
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

QString Player::label(qsizetype run, qsizetype index) const
{
    const PlayedAttempt &attempt = playoutOf(run).attempts[index];
    return attempt.decision ? outcomeLabel(attempt.outcome) : QString();
}

QString Player::tip(qsizetype run, qsizetype index) const
{
    const PlayedAttempt &attempt = playoutOf(run).attempts[index];
    const QString head = tr("%1, attempt %2, at %3")
                             .arg(letterOf(run), groupedNumber(index + 1), describeDuration(attempt.start));
    if (!attempt.decision)
        return head;
    const QString reason = explain(*attempt.decision, attempt.outcome, m_contest.contenders()[run].policy);
    return u"%1: %2\n%3"_s.arg(
        head, describeOutcome(attempt.outcome),
        attempt.decision->stop
            ? capitalized(reason)
            : tr("Then waits %1: %2").arg(describeDuration(attempt.decision->wait), reason));
}

double Player::length() const
{
    // A real run is drawn on the axis of the virtual one, which then does not move under it.
    double seconds = std::max(recovery().value_or(0), isLive() ? toSeconds(m_live->elapsed()) : 0);
    for (qsizetype run = 0; run < runCount(); ++run) {
        for (const Playout *playout : {&m_contest.contenders()[run].playout, &playoutOf(run)}) {
            if (!playout->attempts.empty())
                seconds = std::max(seconds,
                                   toSeconds(playout->end() < Forever
                                                 ? playout->end()
                                                 : playout->attempts.back().start + std::chrono::seconds(1)));
        }
    }
    return seconds;
}

std::optional<double> Player::present() const
{
    if (isLive())
        return toSeconds(m_live->elapsed());
    return m_progress < 1 ? std::optional(m_progress * length()) : std::nullopt;
}

std::optional<double> Player::recovery() const
{
    const auto *outage = std::get_if<ServerOutage>(&m_contest.questions().trial.server);
    return outage ? std::optional(toSeconds(outage->length)) : std::nullopt;
}

void Player::togglePlaying()
{
    m_frame.isActive() ? m_frame.stop() : m_frame.start();
    m_lastFrame = Clock::now();
    if (m_progress >= 1)
        m_progress = 0;
    refresh();
}

void Player::toggleLive()
{
    if (isLive())
        return m_live->cancel();
    QList<Policy> policies;
    for (const Contender &contender : m_contest.contenders())
        policies.append(contender.policy);
    auto live = std::make_unique<LiveTrial>();
    if (const std::optional<QString> problem =
            live->start(policies, m_contest.questions().trial, m_contest.questions().seed)) {
        emit failed(*problem);
        return;
    }
    m_live = std::move(live);
    connect(m_live.get(), &LiveTrial::finished, this, [this] {
        m_frame.stop();
        refresh();
    });
    m_progress = 1;
    m_frame.start();
    refresh();
}

void Player::advance()
{
    const double seconds = toSeconds(since(std::exchange(m_lastFrame, Clock::now())));
    m_progress = std::min(1.0, m_progress + seconds / std::clamp(length(), 1.0, LongestPlay));
    if (m_progress >= 1 && !isLive())
        m_frame.stop();
    refresh();
}

void Player::refresh()
{
    const QSignalBlocker quiet(m_scrubber);
    const double now = present().value_or(length());
    m_scrubber->setValue(qRound((isLive() ? now / length() : m_progress) * ScrubberSteps));
    m_scrubber->setEnabled(!isLive());
    m_play->setEnabled(!isLive());
    m_play->setIcon(icon(m_frame.isActive() && !isLive() ? u"pause"_s : u"play"_s));
    m_time->setText((m_live ? tr("%1, real") : tr("%1, virtual")).arg(describeTicking(fromSeconds(now))));
    m_real->setText(isLive() ? tr("Stop") : tr("Run for real"));
    m_chart->refresh();
}

} // namespace redial::ui
