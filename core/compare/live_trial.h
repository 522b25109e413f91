#pragma once

#include "core/compare/playout.h"

#include <QObject>

namespace redial {

/// Policies played side by side for real: each by a client of Redial's own, against a lab of its own.
class LiveTrial : public QObject
{
    Q_OBJECT

public:
    LiveTrial();
    /// Ends the runs.
    ~LiveTrial() override;
    Q_DISABLE_COPY_MOVE(LiveTrial)

    /// Once. Gives the reason if nothing could be started. The policy at `n` has the seed plus `n`.
    [[nodiscard]] std::optional<QString> start(const QList<Policy> &policies, const Trial &trial, Seed seed);
    void cancel();

    /// As far as they have got.
    const std::vector<Playout> &playouts() const { return m_playouts; }
    bool isRunning() const { return m_running > 0; }
    Duration elapsed() const { return since(m_start); }

signals:
    void finished();

private:
    struct Rig;
    void send(qsizetype place, const Policy &policy, const Trial &trial, Seed seed);

    std::unique_ptr<Rig> m_rig;
    std::vector<Playout> m_playouts;
    qsizetype m_running = 0;
    Clock::time_point m_start;
};

} // namespace redial
