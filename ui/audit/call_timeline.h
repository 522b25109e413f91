#pragma once

#include "core/audit/audit.h"
#include "ui/charts/timeline_source.h"

namespace redial::ui {

/// One call as the timeline reads it, from the start of its first attempt.
class CallTimeline : public TimelineSource
{
public:
    /// Null: none. `origin` is that of its times.
    void setCall(std::shared_ptr<const AuditedCall> call, Clock::time_point origin);

    qint64 firstLane() const override { return 1; }
    qint64 lastLane() const override { return m_call ? call().attempts.size() : 0; }
    Lane lane(qint64 number) const override;
    QString label(qint64 number, Part part) const override;
    QString tip(qint64 number, Part part) const override;

    std::vector<double> planned() const override { return {}; }
    bool plansMore() const override { return false; }
    std::optional<TimeMark> now() const override;
    std::optional<TimeMark> limit() const override { return std::nullopt; }

private:
    const Call &call() const { return m_call->call; }
    double secondsAt(Duration time) const { return toSeconds(time - call().attempts.first().start); }

    std::shared_ptr<const AuditedCall> m_call;
    Clock::time_point m_origin;
};

} // namespace redial::ui
