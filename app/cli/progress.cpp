#include "app/cli/progress.h"

#include "app/cli/console.h"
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

QString describeRoute(const Attempt &attempt)
{
    const qsizetype redirects = attempt.details->hops.size() - 1;
    return redirects == 0 ? QString() : u" after %1"_s.arg(counted(redirects, u"redirect"));
}

/// The summary names only the first check that failed.
QString describeFurtherFailedChecks(const Attempt &attempt)
{
    QStringList lines;
    for (const CheckResult &check : attempt.details->checks) {
        if (!check.passed)
            lines.append(withoutControlCodes(capitalized(check.describe())) + u".\n"_s);
    }
    return lines.mid(1).join(QString());
}

} // namespace

Progress::Progress(const Run &run) : m_run(run)
{
    connect(&run, &Run::attemptFinished, this, &Progress::printAttempt);
    connect(&run, &Run::finished, this, &Progress::printSummary);
    connect(&m_tick, &QTimer::timeout, this, &Progress::drawCountdown);
    if (errorIsTerminal())
        m_tick.start(std::chrono::milliseconds(100));
}

void Progress::printAttempt(const Attempt &attempt)
{
    QString line = u"#%1 %2 in %3%4"_s.arg(QString::number(attempt.number),
                                           coloured(colourOf(attempt), describeOutcome(attempt.outcome)),
                                           describeDuration(attempt.duration()), describeRoute(attempt));
    // For the last attempt, the summary gives the cause.
    if (const std::optional<Duration> wait = attempt.wait()) {
        if (const QString problem = problemOf(attempt); !problem.isEmpty())
            line += u" (%1)"_s.arg(withoutControlCodes(problem));
        line += u"; waiting %1: %2"_s.arg(describeDuration(*wait), reasonAfter(attempt, m_run.record()));
    }
    eraseCountdown();
    printError(line + u'\n');
}

void Progress::printSummary(const RunRecord &record)
{
    m_tick.stop();
    eraseCountdown();
    const Summary summary = summarize(record);
    QString text = coloured(record.succeeded() ? Colour::Green : Colour::Red, summary.sentence) + u".\n"_s;
    if (!summary.detail.isEmpty())
        text += withoutControlCodes(summary.detail) + u".\n"_s;
    text += describeFurtherFailedChecks(record.attempts().back());
    for (const Remedy remedy : summary.remedies) {
        const PolicyChange change = changeFor(remedy, record);
        text +=
            u"%1: --retry '%2'\n"_s.arg(describeRemedy(remedy, record),
                                        withPolicyKey(policyText(record.policy()), change.key, change.value));
    }
    printError(text);
}

void Progress::drawCountdown()
{
    if (m_run.record().attempts().empty())
        return;
    printError(u"\r\x1b[K"_s + coloured(Colour::Dim, describeProgress(m_run.record(), m_run.elapsed())));
    m_countdownShown = true;
}

void Progress::eraseCountdown()
{
    if (std::exchange(m_countdownShown, false))
        printError("\r\x1b[K");
}

} // namespace redial::cli
