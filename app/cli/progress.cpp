#include "app/cli/progress.h"

#include "app/cli/console.h"
#include "core/reports/request_report.h"
#include "core/retry/explain.h"
#include "core/retry/policy_text.h"
#include "core/run/summary.h"

namespace redial::cli {
namespace {

Colour colourOf(const Attempt &attempt)
{
    if (attempt.wait())
        return Colour::Yellow;
    return attempt.decision && attempt.decision->stop == StopReason::Success ? Colour::Green : Colour::Red;
}

} // namespace

QString progressLine(const Attempt &attempt, const RunRecord &record, const Secrets &secrets)
{
    const QString outcome = coloured(colourOf(attempt), describeOutcome(attempt.outcome));
    // Only the line before a wait quotes what the user or the server said.
    if (!attempt.wait())
        return attemptLine(attempt, record, outcome);
    RunRecord alone(record.policy(), record.seed());
    alone.update(attempt);
    return attemptLine(maskedRecord(alone, secrets, MaskedBodies::Drop).attempts().back(), record, outcome);
}

Progress::Progress(const Run &run) : m_run(run), m_status([this] { return countdown(); })
{
    connect(&run, &Run::attemptFinished, this, &Progress::printAttempt);
    connect(&run, &Run::finished, this, &Progress::printSummary);
}

void Progress::printAttempt(const Attempt &attempt)
{
    m_status.erase();
    printError(progressLine(attempt, m_run.record(), {}) + u'\n');
}

void Progress::printSummary(const RunRecord &unmasked)
{
    m_status.erase();
    const RunRecord record = maskedRecord(unmasked, {}, MaskedBodies::Drop);
    const Summary summary = summarize(record);
    QString text = coloured(record.succeeded() ? Colour::Green : Colour::Red, summary.sentence) + u".\n"_s;
    for (const QString &cause : causesOf(record))
        text += withoutControlCodes(cause) + u".\n"_s;
    for (const Remedy remedy : summary.remedies) {
        const PolicyChange change = changeFor(remedy, record);
        text +=
            u"%1: --retry '%2'\n"_s.arg(describeRemedy(remedy, record),
                                        withPolicyKey(policyText(record.policy()), change.key, change.value));
    }
    printError(text);
}

QString Progress::countdown() const
{
    if (m_run.isFinished() || m_run.record().attempts().empty())
        return {};
    return describeProgress(m_run.record(), m_run.elapsed());
}

} // namespace redial::cli
