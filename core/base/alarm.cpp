#include "core/base/alarm.h"

namespace redial {

Alarm::Alarm(QObject *parent) : QObject(parent)
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (Clock::now() < m_time)
            ringAt(m_time);
        else
            emit rang();
    });
}

void Alarm::ringAt(Clock::time_point time)
{
    // Linux lets a sleep overrun by 0.1% of its length, so a long wait is made of short ones.
    constexpr std::chrono::milliseconds LongestSleep(1000);
    m_time = time;
    m_timer.start(std::min(std::chrono::ceil<std::chrono::milliseconds>(remaining()), LongestSleep));
}

} // namespace redial
