#pragma once

#include "core/base/duration.h"

#include <QTimer>
#include <QWidget>

class QSlider;
class QToolButton;

namespace redial::ui {

class TextLabel;

/// Play, pause and scrub, over a stretch of time.
class PlayBar : public QWidget
{
    Q_OBJECT

public:
    PlayBar();

    /// In seconds. Empty at the end.
    std::optional<double> present() const;
    void setLength(double seconds, bool isReal = false);
    /// Leaves the present to a real run, which is this far; or with none, takes it back at the end.
    void follow(std::optional<double> seconds);

signals:
    void moved();

private:
    void advance();
    void refresh();

    QTimer m_frame;
    Clock::time_point m_lastFrame;
    double m_length = 0;
    /// From 0 to 1.
    double m_progress = 1;
    bool m_isReal = false;
    bool m_isFollowing = false;

    QToolButton *m_play;
    QSlider *m_scrubber;
    TextLabel *m_time;
};

} // namespace redial::ui
