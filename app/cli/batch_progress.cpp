#include "app/cli/batch_progress.h"

#include "app/cli/console.h"
#include "app/cli/progress.h"
#include "core/run/summary.h"

namespace redial::cli {
namespace {

constexpr qsizetype MostFailuresRepeated = 20;

QString describePassedChecks(const Attempt &attempt)
{
    const bool passed = attempt.details && attempt.decision && attempt.decision->stop == StopReason::Success;
    if (!passed || attempt.details->checks.isEmpty())
        return {};
    return u"; %1 passed"_s.arg(counted(attempt.details->checks.size(), u"check"));
}

Colour colourOfState(BatchResult::State state)
{
    if (state == BatchResult::State::Succeeded)
        return Colour::Green;
    return isFailure(state) ? Colour::Red : Colour::Yellow;
}

} // namespace

BatchProgress::BatchProgress(qsizetype expected) : m_expected(expected), m_status([this] { return status(); })
{
}

void BatchProgress::follow(const Batch &batch, qsizetype place, const Run &run)
{
    m_latest = &run;
    connect(&run, &Run::attemptFinished, this, [this, &batch, place, &run](const Attempt &attempt) {
        const BatchResult &result = batch.results()[place];
        // Only a check that failed quotes the response.
        const bool quotes =
            attempt.details && !std::ranges::all_of(attempt.details->checks, &CheckResult::passed);
        m_status.erase();
        printError(headOf(result)
                   + progressLine(attempt, run.record(), quotes ? batch.allSecretsOf(place) : result.secrets)
                   + describePassedChecks(attempt) + u'\n');
    });
}

void BatchProgress::printEnding(const BatchResult &result)
{
    m_tally.count(result);
    // The line of a first attempt that succeeded has said it all.
    const bool plain = result.state == BatchResult::State::Succeeded && result.record->attemptCount() == 1;
    const bool neverBegun = result.state == BatchResult::State::Cancelled && !result.record;
    if ((plain && result.warnings.isEmpty()) || neverBegun)
        return;

    m_status.erase();
    const RequestReport report = RequestReport::of(result, m_base);
    for (const QString &warning : report.warnings)
        printWarning(warning);
    if (plain)
        return;
    const QString head = headOf(result);
    QString text = head + coloured(colourOfState(result.state), oneLine(report.verdict)) + u".\n"_s;
    for (const QString &cause : report.causes)
        text += u"    %1\n"_s.arg(oneLine(cause));
    printError(text);
    if (isFailure(result.state) && m_failures.size() < MostFailuresRepeated)
        m_failures.append(head + oneLine(report.brief()));
}

void BatchProgress::printSummary(Duration elapsed)
{
    m_status.erase();
    QString text = u"\n"_s;
    if (m_tally.hasFailures() && m_tally.total() > 1) {
        text += u"Failures:\n  "_s + m_failures.join(u"\n  ") + u'\n';
        if (const qint64 more = m_tally.failed + m_tally.notSent - m_failures.size(); more > 0)
            text += u"  and %1 more\n"_s.arg(groupedNumber(more));
    }
    const Colour calm = m_tally.cancelled > 0 ? Colour::Yellow : Colour::Green;
    printError(text
               + coloured(m_tally.hasFailures() ? Colour::Red : calm,
                          u"%1 in %2: %3."_s.arg(counted(m_tally.total(), u"request"),
                                                 describeDuration(elapsed), m_tally.describe()))
               + u'\n');
}

QString BatchProgress::headOf(const BatchResult &result)
{
    QString &file = m_shownPaths[result.item.source->path];
    if (file.isEmpty())
        file = oneLine(shownPath(result.item.source->path, m_base));
    const FileRequest &request = result.item.request();
    return u"%1 %2: "_s.arg(coloured(Colour::Dim, placeIn(file, request.line)),
                            excerpt(maskedLabel(request, result.secrets)));
}

QString BatchProgress::status() const
{
    const QString done = u"%1 of %2 done"_s.arg(groupedNumber(m_tally.total()),
                                                groupedNumber(std::max<qint64>(m_expected, m_tally.total())));
    if (!m_latest || m_latest->isFinished() || m_latest->record().attempts().empty())
        return done;
    return u"%1. %2"_s.arg(done, describeProgress(m_latest->record(), m_latest->elapsed()));
}

} // namespace redial::cli
