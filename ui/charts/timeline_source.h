#pragma once

#include "ui/theme/colors.h"

#include <QString>

#include <optional>
#include <vector>

namespace redial::ui {

/// One attempt and the wait after it. Times are seconds from the start of the run.
struct Lane {
    double start = 0;
    double end = 0;
    Tone tone = Tone::Neutral;
    /// When the next attempt started, or is due.
    std::optional<double> waitEnd;
    /// The time that the server asked the client to wait for.
    std::optional<double> hintEnd;
};

/// One attempt in a lane that stands for a whole request.
struct Stretch {
    Lane lane;
    QString label;
};

struct TimeMark {
    double time = 0;
    QString label;
};

/// What a timeline shows. The chart asks only for what it draws, so nothing is copied.
class TimelineSource
{
public:
    enum class Part { Attempt, Wait, Hint };

    TimelineSource() = default;
    virtual ~TimelineSource() = default;
    Q_DISABLE_COPY_MOVE(TimelineSource)

    /// Lanes are in order of time, and numbered as their attempts are. With none, the last is the first
    /// less 1.
    virtual qint64 firstLane() const = 0;
    virtual qint64 lastLane() const = 0;
    virtual Lane lane(qint64 number) const = 0;
    virtual QString label(qint64 number, Part part) const = 0;
    virtual QString tip(qint64 number, Part part) const = 0;
    /// Where a lane stands for a whole request: its attempts, which are drawn in place of its one bar.
    virtual std::vector<Stretch> stretches(qint64 /*number*/) const { return {}; }
    /// Drawn beside a lane's bar, on the side that has room.
    virtual QString caption(qint64 /*number*/) const { return {}; }

    /// The starts of attempts that are still to come, which take the lanes after the last.
    virtual std::vector<double> planned() const = 0;
    /// Whether those are only the first of them.
    virtual bool plansMore() const = 0;
    virtual std::optional<TimeMark> now() const = 0;
    virtual std::optional<TimeMark> limit() const = 0;
};

} // namespace redial::ui
