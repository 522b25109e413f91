#include "ui/policy/policy_preview.h"

#include "core/retry/explain.h"
#include "ui/charts/wait_chart.h"
#include "ui/widgets/controls.h"

namespace redial::ui {
namespace {

QString describeTotals(const Plan &plan, const Policy &policy)
{
    if (!plan.stop) {
        const QString limit = policy.timeLimit()
                                  ? PolicyPreview::tr("It stops at %1.").arg(describeTimeLimit(policy))
                                  : PolicyPreview::tr("It has no time limit.");
        return PolicyPreview::tr("The preview ends at %1; the policy goes on. %2")
            .arg(counted(plan.attempts, u"attempt"), limit);
    }
    const Duration worst = worstCase(policy, plan);
    const QString ending =
        worst >= Forever ? PolicyPreview::tr("With no timeout, it could hang for good.")
                         : PolicyPreview::tr("Worst case, with timeouts: %1.").arg(describeDuration(worst));
    if (plan.waits.empty())
        return PolicyPreview::tr("One attempt. %1").arg(ending);
    return PolicyPreview::tr("Up to %1, with %2 of waiting.\n%3")
        .arg(counted(plan.attempts, u"attempt"), describeRange(plan.total), ending);
}

} // namespace

PolicyPreview::PolicyPreview()
    : m_chart(new WaitChart(tr("Preview of the waits"), *this, tr("No retries, so no waits"))),
      m_totals(makeCaption({}))
{
    m_chart->setZoomable(false);
    m_chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_chart->setMinimumHeight(7 * fontMetrics().height());
    m_totals->setWordWrap(true);
    m_totals->setToolTip(tr("A server's Retry-After can add to these, up to the policy's time limits"));
    m_totals->setAccessibleName(tr("Totals"));
    QVBoxLayout *column = makeColumn({m_chart, m_totals});
    column->setStretchFactor(m_chart, 1);
    setLayout(column);
}

void PolicyPreview::showPolicy(const Policy &policy)
{
    m_plan = planForFailure(policy, EndlessHorizon);
    m_totals->setText(describeTotals(m_plan, policy));
    m_chart->setAccessibleDescription(m_totals->text());
    m_chart->refresh();
}

WaitBand PolicyPreview::band(qint64 number) const
{
    const TimeRange &wait = m_plan.waits[number - 1];
    return {toSeconds(wait.least), toSeconds(wait.most)};
}

QString PolicyPreview::waitTip(qint64 number) const
{
    return tr("After attempt %1: wait %2")
        .arg(groupedNumber(number), describeRange(m_plan.waits[number - 1]));
}

} // namespace redial::ui
