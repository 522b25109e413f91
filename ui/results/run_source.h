#pragma once

#include "ui/charts/timeline_source.h"
#include "ui/charts/wait_source.h"
#include "ui/models/run_controller.h"

namespace redial::ui {

Tone toneOf(const Attempt &attempt);

/// The controller's run as the charts read it. Before there is a run, it is the policy's plan.
class RunSource : public TimelineSource, public WaitSource
{
public:
    explicit RunSource(const RunController &controller) : m_controller(controller) {}

    void setIdlePolicy(const Policy &policy) { m_idlePolicy = policy; }

    qint64 firstLane() const override;
    qint64 lastLane() const override;
    Lane lane(qint64 number) const override;
    QString label(qint64 number, Part part) const override;
    QString tip(qint64 number, Part part) const override;
    std::vector<double> planned() const override;
    bool plansMore() const override;
    std::optional<TimeMark> now() const override;
    std::optional<TimeMark> limit() const override;

    qint64 firstWait() const override { return firstLane(); }
    qint64 lastWait() const override;
    WaitBand band(qint64 number) const override;
    QString waitTip(qint64 number) const override;

private:
    const RunRecord &record() const { return *m_controller.record(); }
    /// Masked, unless the user has revealed the run.
    Attempt shownAttempt(qint64 number) const;
    const Policy &policy() const;
    std::vector<Duration> forecast(int most) const;
    qint64 stepsHeld() const;

    const RunController &m_controller;
    Policy m_idlePolicy;
};

} // namespace redial::ui
