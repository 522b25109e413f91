#include "app/cli/plan_text.h"

#include "app/cli/console.h"
#include "core/compare/figure_text.h"
#include "core/retry/critique.h"
#include "core/retry/explain.h"
#include "core/retry/policy_text.h"

namespace redial::cli {
namespace {

QString describePlan(const PolicyPlan &named)
{
    constexpr int MostRows = 40;
    const Plan &plan = named.plan;
    QString text = policyText(named.policy) + u'\n';
    int rows = 0;
    for (auto wait = plan.waits.begin(); wait != plan.waits.end(); ++rows) {
        const qint64 first = wait - plan.waits.begin() + 1;
        if (rows == MostRows)
            return text + u"  ... --json lists every wait\n  %1\n"_s.arg(describeEnding(plan));
        const TimeRange range = *wait;
        wait =
            std::find_if(wait, plan.waits.end(), [&range](const TimeRange &other) { return other != range; });
        const qint64 last = wait - plan.waits.begin();
        const QString after = first == last ? u"#%1"_s.arg(first) : u"#%1-%2"_s.arg(first).arg(last);
        text += u"  after %1 wait %2\n"_s.arg(after.leftJustified(8), describeRange(range));
    }
    return text + u"  %1\n"_s.arg(describeEnding(plan));
}

QString drawTimeline(const std::vector<PolicyPlan> &plans, const Questions &questions)
{
    constexpr int Width = 60;
    std::vector<Playout> playouts;
    Duration longest(1);
    for (const PolicyPlan &plan : plans) {
        playouts.push_back(playOut(plan.policy, questions.trial, [] { return MiddleDraw; }));
        longest = std::max(longest, playouts.back().attempts.back().start);
    }
    const auto columnOf = [longest](Duration time) {
        return qRound(toSeconds(time) / toSeconds(longest) * (Width - 1));
    };

    QString text = u"Attempts, with jitter at its middle: x failed, * several did, o succeeded\n"_s;
    for (qsizetype place = 0; place < std::ssize(playouts); ++place) {
        const Playout &playout = playouts[place];
        QString line(columnOf(playout.attempts.back().start) + 1, u'-');
        for (const PlayedAttempt &attempt : playout.attempts) {
            QChar &mark = line[columnOf(attempt.start)];
            mark = mark == u'-' ? u'x' : u'*';
        }
        if (playout.stop == StopReason::Success)
            line.back() = u'o';
        text += u"%1 %2\n"_s.arg(letterOf(place).leftJustified(2), playout.stop ? line : line + u'>');
    }
    return text
           + u"   0%1\n"_s.arg(
               describeDuration(longest == Duration(1) ? Duration() : longest).rightJustified(Width - 1));
}

QString tabulate(const std::vector<PolicyPlan> &plans, const Questions &questions)
{
    QList<QStringList> rows{{QString()}};
    for (const FigureColumn &column : figureColumns(questions))
        rows.first().append(column.title);
    QList<Figures> figures;
    for (const PolicyPlan &plan : plans) {
        rows.append(QStringList{letterOf(figures.size())} + figureCells(plan.figures));
        figures.append(plan.figures);
    }
    return aligned(rows)
           + u"Recovery is after an outage of %1.  %2"_s
                 .arg(describeDuration(questions.outage.length), figureLegend(figures, questions.seed))
                 .trimmed()
           + u'\n';
}

} // namespace

QString describePlans(const std::vector<PolicyPlan> &plans, const Questions &questions)
{
    if (plans.size() == 1 && std::holds_alternative<FaultScript>(questions.trial.server))
        return describePlan(plans.front());
    QStringList blocks;
    for (const PolicyPlan &plan : plans) {
        QString block = letterOf(blocks.size()) + u": "_s + describePlan(plan);
        for (const Criticism &criticism : critiqueOf(plan.policy))
            block += u"  ! %1\n"_s.arg(criticism.sentence);
        blocks.append(block);
    }
    return (blocks << drawTimeline(plans, questions) << tabulate(plans, questions)).join(u'\n');
}

} // namespace redial::cli
