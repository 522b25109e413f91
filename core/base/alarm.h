#pragma once

#include "core/base/duration.h"

#include <QTimer>

namespace redial {

/// A single-shot precise timer that is never early, to the microsecond, and has no 24-day limit.
class Alarm : public QObject
{
    Q_OBJECT

public:
    explicit Alarm(QObject *parent = nullptr);

    void ringAt(Clock::time_point time);
    void ringAfter(Duration delay) { ringAt(Clock::now() + delay); }
    void stop() { m_timer.stop(); }

    bool isSet() const { return m_timer.isActive(); }
    Duration remaining() const { return std::max(-since(m_time), Duration::zero()); }

signals:
    void rang();

private:
    QTimer m_timer{this};
    Clock::time_point m_time;
};

} // namespace redial
