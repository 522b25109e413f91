#include "core/compare/figure_text.h"

#include "core/retry/explain.h"

#include <cmath>

namespace redial {
namespace {

template <typename Value>
QString marked(const Figure<Value> &figure, const QString &text, bool isCut = false)
{
    if (isCut)
        return u"> "_s + text;
    return figure.isExact ? text : u'~' + text;
}

/// It never rounds a chance up to a certainty.
QString describeChance(double chance)
{
    if (chance > 0.9999 && chance < 1)
        return u"> 99.99%"_s;
    return decimalText(std::round(chance * (chance > 0.99 ? 1e4 : 1e3)) / (chance > 0.99 ? 100 : 10)) + u'%';
}

QString describeOutageSurvived(const Figures &figures)
{
    const TimeRange &range = figures.longestOutage.value;
    if (range.least >= Forever)
        return u"any"_s;
    if (figures.outlastsHorizon)
        return marked(figures.longestOutage, describeDuration(range.least), true);
    return range.most == Duration::zero() ? u"none"_s : marked(figures.longestOutage, describeRange(range));
}

QString describeRecovery(const Figures &figures)
{
    if (!figures.recovery.value)
        return figures.outlastsHorizon ? u"> horizon"_s : marked(figures.recovery, u"gives up"_s);
    const QString time = marked(figures.recovery, describeDuration(*figures.recovery.value));
    return figures.survival.value < 1
               ? u"%1 in %2%"_s.arg(time,
                                    QString::number(std::clamp(qRound(figures.survival.value * 100), 1, 99)))
               : time;
}

} // namespace

QList<FigureColumn> figureColumns(const Questions &questions)
{
    const QString rate = decimalText(std::round(questions.failureRate * 1e4) / 100);
    const QString outage = describeDuration(questions.outage.length);
    const QString trial =
        std::holds_alternative<FaultScript>(questions.trial.server) ? u"the script"_s : u"the outage"_s;
    return {
        {u"Attempts"_s, u"The attempts that it makes against %1"_s.arg(trial)},
        {u"Least time"_s, u"The least total time against %1"_s.arg(trial)},
        {u"Mean time"_s, u"The mean total time against %1"_s.arg(trial)},
        {u"Worst time"_s, u"The worst total time against %1"_s.arg(trial)},
        {u"Survives"_s, u"The longest outage that it survives: always, to at best"_s},
        {u"OK at %1%"_s.arg(rate),
         u"The chance of success if each attempt fails %1% of the time"_s.arg(rate)},
        {u"Recovers in"_s,
         u"The mean time from the end of an outage of %1 to its success, and in what share of runs"_s.arg(
             outage)},
    };
}

QStringList figureCells(const Figures &figures)
{
    const auto [fewest, most] = figures.attempts.value;
    const QString attempts = fewest == most || figures.isCut
                                 ? groupedNumber(fewest)
                                 : u"%1 to %2"_s.arg(groupedNumber(fewest), groupedNumber(most));
    return {marked(figures.attempts, attempts, figures.isCut),
            marked(figures.total, describeDuration(figures.total.value.least), figures.isCut),
            marked(figures.meanTotal, describeDuration(figures.meanTotal.value), figures.isCut),
            marked(figures.total, describeDuration(figures.total.value.most), figures.isCut),
            describeOutageSurvived(figures),
            marked(figures.chance, describeChance(figures.chance.value)),
            describeRecovery(figures)};
}

QList<QList<qsizetype>> bestCells(const QList<Figures> &rows)
{
    using Merit = std::pair<double, double>;
    using Measure = Merit (*)(const Figures &);
    constexpr qsizetype FirstColumn = 4;
    constexpr std::array<Measure, 3> Measures{
        [](const Figures &row) {
            return Merit(toSeconds(row.longestOutage.value.least), toSeconds(row.longestOutage.value.most));
        },
        [](const Figures &row) { return Merit(row.chance.value, 0); },
        [](const Figures &row) {
            return Merit(row.survival.value, -toSeconds(row.recovery.value.value_or(Forever)));
        }};

    QList<QList<qsizetype>> best(rows.size());
    for (qsizetype column = FirstColumn; !rows.isEmpty() && column - FirstColumn < std::ssize(Measures);
         ++column) {
        const QString text =
            figureCells(std::ranges::max(rows, {}, Measures.at(column - FirstColumn)))[column];
        const auto ties = [&](const Figures &row) { return figureCells(row)[column] == text; };
        for (qsizetype place = 0; place < rows.size() && !std::ranges::all_of(rows, ties); ++place) {
            if (ties(rows[place]))
                best[place].append(column);
        }
    }
    return best;
}

QString figureLegend(const QList<Figures> &figures, Seed seed)
{
    QStringList notes;
    if (std::ranges::any_of(figures,
                            [](const Figures &row) { return figureCells(row).join(u' ').contains(u'~'); }))
        notes.append(u"~ sampled from up to %1 runs, seed %2."_s.arg(groupedNumber(Figures::MostSamples),
                                                                     QString::number(seed)));
    if (std::ranges::any_of(figures, [](const Figures &row) {
            return row.isCut || (row.outlastsHorizon && row.longestOutage.value.least < Forever);
        }))
        notes.append(u"> cut at the horizon of %1."_s.arg(counted(EndlessHorizon, u"attempt")));
    return notes.join(u"  ");
}

QString letterOf(qsizetype place)
{
    return place < 26 ? QString(QChar(static_cast<char16_t>(u'A' + place))) : QString::number(place + 1);
}

} // namespace redial
