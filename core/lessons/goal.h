#pragma once

#include "core/compare/playout.h"
#include "core/simulation/simulation.h"

#include <QMap>

namespace redial {

/// What a challenge can ask about. Shares are from 0 to 1, and times are seconds.
enum class Measure {
    Success,
    Attempts,
    Time,
    MostAttempts,
    Effects,
    Connections,
    Amplification,
    P99,
    Recovery
};

inline constexpr auto MeasureNames = std::to_array<Named<Measure>>({
    {Measure::Success, u"success"},
    {Measure::Attempts, u"attempts"},
    {Measure::Time, u"time"},
    {Measure::MostAttempts, u"most-attempts"},
    {Measure::Effects, u"effects"},
    {Measure::Connections, u"connections"},
    {Measure::Amplification, u"amplification"},
    {Measure::P99, u"p99"},
    {Measure::Recovery, u"recovery"},
});

/// What one policy's run gave. It lacks what never happened, such as a recovery.
using Measures = QMap<Measure, double>;

Measures measuresOf(const Policy &policy, const Playout &playout);
Measures measuresOf(const Policy &policy, const SimulationResult &result);
/// "99.2%", "3.4 s", "6", "never"
QString describeMeasure(Measure measure, const Measures &measures);

/// `success >= 99%`, or for another policy than the first, `b.effects = 1`.
struct Goal {
    enum class Relation { AtLeast, AtMost, Exactly };

    qsizetype policy = 0;
    Measure measure = Measure::Success;
    Relation relation = Relation::Exactly;
    double value = 0;

    static Result<Goal> parse(const QString &text);

    bool isMetBy(const Measures &measures) const;
    /// "success at least 99%"
    QString text() const;
};

/// Takes a leading `b.` off the text, and gives that policy's place; or else 0.
qsizetype takePolicyPrefix(QString &text);

} // namespace redial
