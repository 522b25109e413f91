#pragma once

#include "core/simulation/simulation.h"

#include <QTimer>

namespace redial::ui {

/// A simulation with what came of it.
struct Simulated {
    Simulation simulation;
    std::vector<SimulationResult> results;
};

/// Runs one simulation at a time in the background. A new one ends the last, whose result is never given.
class Simulator : public QObject
{
    Q_OBJECT

public:
    Simulator();
    ~Simulator() override;
    Q_DISABLE_COPY_MOVE(Simulator)

    void start(const Simulation &simulation, Traces traces);
    void cancel();
    bool isRunning() const { return m_ticker.isActive(); }
    /// From 0 to 1.
    double progress() const { return m_control ? m_control->progress.load() : 0; }

signals:
    /// As it starts, goes on and stops.
    void progressed();
    void finished(const redial::ui::Simulated &simulated);

private:
    void startNext();

    std::optional<std::pair<Simulation, Traces>> m_next;
    /// Of the job that is on the pool, cancelled or not.
    std::shared_ptr<SimulationControl> m_control;
    QTimer m_ticker;
};

} // namespace redial::ui
