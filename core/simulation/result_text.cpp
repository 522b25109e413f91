#include "core/simulation/result_text.h"

#include "core/json/json_writer.h"
#include "core/retry/policy_text.h"

#include <cmath>

namespace redial {
namespace {

/// A figure of the reports that programs read.
struct ReportedFigure {
    QByteArray name;
    std::optional<double> value;
};

QList<ReportedFigure> reportedFigures(const SimulationResult &result)
{
    QList<ReportedFigure> figures;
    const auto add = [&figures](const QByteArray &name, const QByteArray &suffix,
                                const std::optional<Estimate> &estimate, double scale) {
        const auto rounded = [scale](double value) { return std::round(value * scale * 1e7) / 1e7; };
        figures.append({name + suffix, estimate ? std::optional(rounded(estimate->mean)) : std::nullopt});
        figures.append({name + "_ci95", estimate && estimate->margin
                                            ? std::optional(rounded(*estimate->margin))
                                            : std::nullopt});
    };
    add("calls", "_mean", result.requests, 1);
    add("completion_ms", "_mean", result.completion, 1000);
    add("success_rate", "", result.successRate, 1);
    add("amplification", "", result.amplification, 1);
    add("p50_ms", "_mean", result.median, 1000);
    add("p99_ms", "_mean", result.p99, 1000);
    add("recovery_ms", "_mean", result.recovery, 1000);
    return figures;
}

QList<std::pair<const char *, qint64>> reportedCounts(const SimulationResult &result)
{
    return {{"clients", result.clients},
            {"runs", result.runs},
            {"cut_runs", result.cutRuns},
            {"recovered_runs", result.recoveredRuns}};
}

QString cellOf(const std::optional<Estimate> &estimate, QString (*describe)(double))
{
    if (!estimate)
        return u"-"_s;
    const QString margin = describe(estimate->margin.value_or(0));
    return margin == describe(0) ? describe(estimate->mean)
                                 : u"%1 ± %2"_s.arg(describe(estimate->mean), margin);
}

QString describeSeconds(double seconds)
{
    return describeDuration(fromSeconds(seconds));
}

} // namespace

QString describeShare(double share)
{
    const double tenths = std::round(share * 1000);
    return decimalText((share > 0 && share < 1 ? std::clamp(tenths, 1.0, 999.0) : tenths) / 10) + u'%';
}

QList<FigureColumn> resultColumns(const Model &model)
{
    QList<FigureColumn> columns{
        {u"Success"_s, u"The share of clients whose call succeeded"_s},
        {u"Amplification"_s, u"The requests that reached the server, for each client"_s},
        {u"p50"_s, u"Half of the calls that succeeded took at most this long"_s},
        {u"p99"_s, u"99% of the calls that succeeded took at most this long"_s},
    };
    if (!model.trouble())
        columns.append({u"All done"_s, u"When the last client had succeeded or given up"_s});
    else if (model.kind == ModelKind::Outage)
        columns.append({u"Recovery"_s,
                        u"From the server's return to the last success of a call that began before it"_s});
    else
        columns.append({u"Recovery"_s,
                        u"From the end of the spike until the queue is empty, while clients still arrive"_s});
    return columns;
}

QStringList resultCells(const SimulationResult &result, const Model &model)
{
    QString last = cellOf(model.trouble() ? result.recovery : result.completion, describeSeconds);
    if (model.trouble() && result.recoveredRuns < result.runs)
        last = result.recovery
                   ? u"%1 in %2 of %3"_s.arg(describeSeconds(result.recovery->mean),
                                             groupedNumber(result.recoveredRuns), groupedNumber(result.runs))
                   : u"never"_s;
    return {
        cellOf(result.successRate, describeShare),
        cellOf(result.amplification, [](double times) { return decimalText(std::round(times * 100) / 100); }),
        cellOf(result.median, describeSeconds), cellOf(result.p99, describeSeconds),
        result.cutRuns > 0 ? u"cut"_s : last};
}

QString resultLegend(const std::vector<SimulationResult> &results, const Simulation &simulation)
{
    QStringList cut;
    for (const SimulationResult &result : results) {
        if (result.cutRuns > 0)
            cut.append(letterOf(result.policy));
    }
    cut.removeDuplicates();
    const qint64 runs = std::llround(simulation.model.runs);
    QString legend = runs == 1 ? u"One run, with seed %1."_s.arg(simulation.seed)
                               : u"Means of %1 runs with seed %2; ± is a 95% confidence interval."_s.arg(
                                     groupedNumber(runs), QString::number(simulation.seed));
    if (!cut.isEmpty())
        legend +=
            u" %1 did not end, and stopped at the horizon (%2 virtual, %3 attempts a client or %4 in all, or %5 calls at once)."_s
                .arg(cut.join(u", "), describeDuration(TimeHorizon), groupedNumber(AttemptsPerClientHorizon),
                     groupedNumber(AttemptsHorizon), groupedNumber(MostCallsAtOnce));
    if (std::ranges::any_of(results, [runs](const SimulationResult &result) { return result.runs < runs; }))
        legend += u" A first run that was cut was not repeated."_s;
    return legend;
}

QByteArray resultsAsCsv(const std::vector<SimulationResult> &results, const Simulation &simulation)
{
    QByteArray text = "policy";
    for (const auto &[name, count] : reportedCounts({}))
        text += ',' + QByteArray(name);
    for (const ReportedFigure &figure : reportedFigures({}))
        text += ',' + figure.name;
    for (const SimulationResult &result : results) {
        // A policy's own text starts with its name and has no quote, so no cell can be taken for a formula.
        text += "\r\n\"" + policyText(simulation.policies[result.policy]).toUtf8() + '"';
        for (const auto &[name, count] : reportedCounts(result))
            text += ',' + QByteArray::number(count);
        for (const ReportedFigure &figure : reportedFigures(result))
            text += ',' + (figure.value ? decimalText(*figure.value).toUtf8() : QByteArray());
    }
    return text + "\r\n";
}

bool writeResultsAsJson(QIODevice &output, const std::vector<SimulationResult> &results,
                        const Simulation &simulation)
{
    JsonWriter json(output);
    {
        const JsonWriter::Scope root = json.object();
        json.field("scenario", scenarioOf(simulation.model.kind).name.toString());
        json.field("seed", simulation.seed);
        const JsonWriter::Scope list = json.array("results");
        for (const SimulationResult &result : results) {
            const JsonWriter::Scope object = json.object();
            json.field("policy", policyText(simulation.policies[result.policy]));
            for (const auto &[name, count] : reportedCounts(result))
                json.field(name, count);
            for (const ReportedFigure &figure : reportedFigures(result))
                json.field(figure.name.constData(), figure.value);
        }
    }
    return json.finish();
}

} // namespace redial
