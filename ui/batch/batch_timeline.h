#pragma once

#include "ui/batch/batch_model.h"
#include "ui/charts/timeline_source.h"

namespace redial::ui {

/// A batch as the timeline reads it: a lane for each request that has had its turn, numbered as its row is.
class BatchTimeline : public TimelineSource
{
public:
    explicit BatchTimeline(const BatchModel &model) : m_model(model) {}

    qint64 firstLane() const override { return 1; }
    qint64 lastLane() const override { return m_model.reached(); }
    Lane lane(qint64 number) const override;
    QString label(qint64 number, Part part) const override;
    QString tip(qint64 number, Part part) const override;
    std::vector<Stretch> stretches(qint64 number) const override;
    QString caption(qint64 number) const override;

    std::vector<double> planned() const override { return {}; }
    bool plansMore() const override { return false; }
    std::optional<TimeMark> now() const override;
    std::optional<TimeMark> limit() const override { return std::nullopt; }

private:
    static int rowOf(qint64 number) { return static_cast<int>(number - 1); }

    const BatchModel &m_model;
};

} // namespace redial::ui
