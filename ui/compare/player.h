#pragma once

#include "core/compare/live_trial.h"
#include "ui/charts/stack_chart.h"
#include "ui/compare/contest.h"

#include <QTimer>
#include <QWidget>

class QPushButton;
class QSlider;
class QToolButton;

namespace redial::ui {

class TextLabel;

/// The policies' runs on stacked timelines: in virtual time, or for real.
class Player : public QWidget, private StackSource
{
    Q_OBJECT

public:
    explicit Player(Contest &contest);
    ~Player() override;
    Q_DISABLE_COPY_MOVE(Player)

    /// That of a real run, while one is shown.
    const Playout &playoutOf(qsizetype place) const;

signals:
    void picked(qsizetype place);
    void failed(const QString &message);

private:
    qsizetype runCount() const override { return m_contest.contenders().size(); }
    Heading heading(qsizetype run) const override;
    qsizetype attemptCount(qsizetype run) const override { return std::ssize(playoutOf(run).attempts); }
    Lane attempt(qsizetype run, qsizetype index) const override;
    QString label(qsizetype run, qsizetype index) const override;
    QString tip(qsizetype run, qsizetype index) const override;
    double length() const override;
    std::optional<double> present() const override;
    std::optional<double> recovery() const override;

    bool isLive() const { return m_live && m_live->isRunning(); }
    void togglePlaying();
    void toggleLive();
    void advance();
    void refresh();

    Contest &m_contest;
    std::unique_ptr<LiveTrial> m_live;
    QTimer m_frame;
    Clock::time_point m_lastFrame;
    /// From 0 to 1.
    double m_progress = 1;

    StackChart *m_chart;
    QToolButton *m_play;
    QSlider *m_scrubber;
    TextLabel *m_time;
    QPushButton *m_real;
};

} // namespace redial::ui
