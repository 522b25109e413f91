#include "ui/playback/simulator.h"

#include "core/base/off_thread.h"

namespace redial::ui {

Simulator::Simulator()
{
    m_ticker.setInterval(std::chrono::milliseconds(50));
    connect(&m_ticker, &QTimer::timeout, this, &Simulator::progressed);
}

Simulator::~Simulator()
{
    if (m_control)
        m_control->isCancelled = true;
}

void Simulator::start(const Simulation &simulation, Traces traces)
{
    m_next = {simulation, traces};
    m_ticker.start();
    if (m_control)
        m_control->isCancelled = true;
    else
        startNext();
    emit progressed();
}

void Simulator::cancel()
{
    m_next.reset();
    m_ticker.stop();
    if (m_control)
        m_control->isCancelled = true;
    emit progressed();
}

void Simulator::startNext()
{
    m_control = m_next ? std::make_shared<SimulationControl>() : nullptr;
    if (!m_next)
        return;
    const auto work = [job = *std::exchange(m_next, std::nullopt), control = m_control] {
        return Simulated{job.first, simulate(job.first, job.second, *control)};
    };
    runOffThread(this, work, [this](const Simulated &simulated) {
        if (m_control->isCancelled)
            return startNext();
        m_control.reset();
        m_ticker.stop();
        emit finished(simulated);
        emit progressed();
    });
}

} // namespace redial::ui
