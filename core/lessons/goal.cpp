#include "core/lessons/goal.h"

#include "core/simulation/result_text.h"

#include <cmath>

namespace redial {
namespace {

constexpr auto RelationSigns = std::to_array<Named<Goal::Relation>>(
    {{Goal::Relation::AtLeast, u">="}, {Goal::Relation::AtMost, u"<="}, {Goal::Relation::Exactly, u"="}});
constexpr auto RelationWords = std::to_array<Named<Goal::Relation>>({{Goal::Relation::AtLeast, u"at least "},
                                                                     {Goal::Relation::AtMost, u"at most "},
                                                                     {Goal::Relation::Exactly, u""}});

Parameter::Unit unitOf(Measure measure)
{
    if (measure == Measure::Time || measure == Measure::P99 || measure == Measure::Recovery)
        return Parameter::Unit::Seconds;
    return measure == Measure::Success ? Parameter::Unit::Percent : Parameter::Unit::Factor;
}

Measures measuresOfPolicy(const Policy &policy)
{
    return {{Measure::MostAttempts, static_cast<double>(planForFailure(policy, EndlessHorizon).attempts)}};
}

} // namespace

Measures measuresOf(const Policy &policy, const Playout &playout)
{
    Measures measures = measuresOfPolicy(policy);
    measures[Measure::Success] = playout.stop == StopReason::Success ? 1 : 0;
    measures[Measure::Attempts] = static_cast<double>(playout.attempts.size());
    measures[Measure::Time] = toSeconds(playout.end());
    measures[Measure::Effects] = static_cast<double>(playout.effects);
    measures[Measure::Connections] =
        static_cast<double>(std::ranges::count(playout.attempts, true, &PlayedAttempt::openedConnection));
    return measures;
}

Measures measuresOf(const Policy &policy, const SimulationResult &result)
{
    Measures measures = measuresOfPolicy(policy);
    measures[Measure::Success] = result.successRate.mean;
    measures[Measure::Amplification] = result.amplification.mean;
    measures[Measure::Time] = result.completion.mean;
    if (result.p99)
        measures[Measure::P99] = result.p99->mean;
    if (result.recovery && result.recoveredRuns == result.runs)
        measures[Measure::Recovery] = result.recovery->mean;
    return measures;
}

QString describeMeasure(Measure measure, const Measures &measures)
{
    if (!measures.contains(measure))
        return u"never"_s;
    const double value = measures[measure];
    if (unitOf(measure) == Parameter::Unit::Seconds)
        return describeDuration(fromSeconds(value));
    return measure == Measure::Success ? describeShare(value) : decimalText(std::round(value * 100) / 100);
}

Result<Goal> Goal::parse(const QString &text)
{
    QStringList words = text.simplified().split(u' ');
    const std::optional<Relation> relation = valueOf(RelationSigns, words.value(1));
    if (words.size() != 3 || !relation)
        return std::unexpected(
            Diagnostic{u"\"%1\" is not a goal; write one as in success >= 99%, with >=, <= or ="_s.arg(
                excerpt(text.trimmed()))});
    const qsizetype policy = takePolicyPrefix(words[0]);
    const std::optional<Measure> measure = valueOf(MeasureNames, words[0]);
    if (!measure)
        return std::unexpected(Diagnostic{u"Unknown measure \"%1\"; %2"_s.arg(
            excerpt(words[0]), suggestion(words[0], namesOf(MeasureNames)))});
    const Parameter::Unit unit = unitOf(*measure);
    const bool isShare = unit == Parameter::Unit::Percent;
    const Result<double> value =
        Parameter{words[0], nullptr, unit, 0, isShare ? 100 : toSeconds(LongestSetting)}.parse(words[2]);
    if (!value)
        return std::unexpected(value.error());
    return Goal{policy, *measure, *relation, isShare ? *value / 100 : *value};
}

bool Goal::isMetBy(const Measures &measures) const
{
    // 99.9 / 100 is not quite 999.0 / 1000.
    constexpr double Rounding = 1e-12;
    return measures.contains(measure)
           && (measures[measure] >= value - Rounding || relation == Relation::AtMost)
           && (measures[measure] <= value + Rounding || relation == Relation::AtLeast);
}

QString Goal::text() const
{
    const QString name =
        measure == Measure::MostAttempts ? u"attempts in an outage"_s : nameOf(MeasureNames, measure);
    return name + u' ' + nameOf(RelationWords, relation) + describeMeasure(measure, {{measure, value}});
}

qsizetype takePolicyPrefix(QString &text)
{
    if (text.size() < 2 || text[1] != u'.')
        return 0;
    const qsizetype place = text[0].toLower().unicode() - u'a';
    text.remove(0, 2);
    return place;
}

} // namespace redial
