#include "ui/playback/play_bar.h"

#include "core/run/summary.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QSlider>
#include <QToolButton>

namespace redial::ui {
namespace {

constexpr int ScrubberSteps = 1000;
/// A run of any length is played in at most this many seconds.
constexpr double LongestPlay = 8;

} // namespace

PlayBar::PlayBar()
    : m_play(makeIconButton("play", tr("Play or pause"))), m_scrubber(new QSlider(Qt::Horizontal)),
      m_time(makeCaption({}))
{
    m_scrubber->setAccessibleName(tr("Time"));
    m_scrubber->setRange(0, ScrubberSteps);
    m_scrubber->setSingleStep(10);
    m_scrubber->setPageStep(100);
    m_time->setAccessibleName(tr("Present"));
    m_time->setFixedWidth(m_time->fontMetrics().horizontalAdvance(tr("00 min 00 s, virtual")));
    setLayout(makeRow({m_play, m_scrubber, m_time}));

    m_frame.setInterval(std::chrono::milliseconds(16));
    connect(&m_frame, &QTimer::timeout, this, &PlayBar::advance);
    connect(m_play, &QToolButton::clicked, this, [this] {
        m_frame.isActive() ? m_frame.stop() : m_frame.start();
        m_lastFrame = Clock::now();
        if (m_progress >= 1)
            m_progress = 0;
        advance();
    });
    connect(m_scrubber, &QSlider::valueChanged, this, [this](int step) {
        m_frame.stop();
        m_progress = static_cast<double>(step) / ScrubberSteps;
        refresh();
        emit moved();
    });
    refresh();
}

std::optional<double> PlayBar::present() const
{
    return m_progress < 1 || m_isFollowing ? std::optional(m_progress * m_length) : std::nullopt;
}

void PlayBar::setLength(double seconds, bool isReal)
{
    m_length = seconds;
    m_isReal = isReal;
    refresh();
}

void PlayBar::follow(std::optional<double> seconds)
{
    if (!seconds && !m_isFollowing)
        return;
    m_frame.stop();
    m_isFollowing = seconds.has_value();
    m_progress = seconds && m_length > 0 ? *seconds / m_length : 1;
    refresh();
}

void PlayBar::advance()
{
    const double seconds = toSeconds(since(std::exchange(m_lastFrame, Clock::now())));
    m_progress = std::min(1.0, m_progress + seconds / std::clamp(m_length, 1.0, LongestPlay));
    if (m_progress >= 1)
        m_frame.stop();
    refresh();
    emit moved();
}

void PlayBar::refresh()
{
    const QSignalBlocker quiet(m_scrubber);
    m_scrubber->setValue(qRound(m_progress * ScrubberSteps));
    m_scrubber->setEnabled(!m_isFollowing);
    m_play->setEnabled(!m_isFollowing);
    m_play->setIcon(icon(m_frame.isActive() ? u"pause"_s : u"play"_s));
    m_time->setText((m_isReal ? tr("%1, real") : tr("%1, virtual"))
                        .arg(describeTicking(fromSeconds(m_progress * m_length))));
}

} // namespace redial::ui
