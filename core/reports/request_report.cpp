#include "core/reports/request_report.h"

#include "core/retry/explain.h"
#include "core/run/hop_summary.h"
#include "core/run/summary.h"

#include <QRegularExpression>

namespace redial {

RequestReport RequestReport::of(const BatchResult &result, const QDir &base)
{
    const FileRequest &request = result.item.request();
    const Secrets &secrets = result.secrets;
    RequestReport report{.name = maskedLabel(request, secrets),
                         .file = shownPath(result.item.source->path, base),
                         .line = request.line,
                         .state = result.state,
                         .start = result.start};
    if (result.record && !result.record->attempts().empty()) {
        report.record =
            std::make_shared<const RunRecord>(maskedRecord(*result.record, secrets, MaskedBodies::Drop));
        report.causes = causesOf(*report.record);
    }
    report.verdict =
        report.record ? summarize(*report.record).sentence : capitalized(nameOf(StateNames, result.state));
    if (const std::optional<SendProblem> &problem = result.problem) {
        report.causes.append(
            noteLine(shownPath(problem->file, base), {problem->line, problem->diagnostic.message}, secrets));
    }
    if (!result.remark.isEmpty())
        report.causes.append(capitalized(secrets.masked(result.remark)));
    for (const LineNote &note : result.warnings)
        report.warnings.append(noteLine(report.file, note, secrets));
    return report;
}

QString RequestReport::brief() const
{
    return causes.isEmpty() ? verdict : u"%1. %2"_s.arg(verdict, causes.first());
}

QString shortOutcome(const RequestReport &request)
{
    if (!request.record || request.state == BatchResult::State::Cancelled)
        return nameOf(StateNames, request.state);
    const Attempt &last = request.record->attempts().back();
    const QString label = outcomeLabel(last.outcome);
    return last.number == 1 ? label : u"%1 on #%2"_s.arg(label, groupedNumber(last.number));
}

QString maskedLabel(const FileRequest &request, const Secrets &secrets)
{
    QString label = secrets.masked(request.label());
    // A request that is not sent has no secrets found for it, so its URL is not trusted to hold none.
    if (request.name.isEmpty() && request.title.isEmpty() && label.contains(u'@')) {
        static const QRegularExpression userInfo(u"(^\\S+ (?:\\w+://)?)[^/?#\\s]*@"_s);
        label.replace(userInfo, u"\\1%1@"_s.arg(Secrets::Mask));
    }
    return label;
}

QString shownPath(const QString &path, const QDir &base)
{
    const QString relative = base.relativeFilePath(path);
    return relative.startsWith(u"../") ? path : relative;
}

QString placeIn(const QString &file, int line)
{
    return line > 0 ? file + u':' + QString::number(line) : file;
}

QString noteLine(const QString &file, const LineNote &note, const Secrets &secrets)
{
    return u"%1: %2"_s.arg(placeIn(file, note.line), secrets.masked(note.message));
}

QString attemptLine(const Attempt &attempt, const RunRecord &record, const QString &outcome)
{
    QString line =
        u"#%1 %2 in %3"_s.arg(QString::number(attempt.number), outcome, describeDuration(attempt.duration()));
    line += describeDetours(attempt);
    // For the last attempt, the summary gives the cause.
    if (const std::optional<Duration> wait = attempt.wait()) {
        if (const QString problem = problemOf(attempt); !problem.isEmpty())
            line += u" (%1)"_s.arg(withoutControlCodes(problem));
        line += u"; waiting %1: %2"_s.arg(describeDuration(*wait), reasonAfter(attempt, record));
    }
    return line;
}

QList<const Attempt *> listedAttempts(const RunRecord &record)
{
    constexpr qsizetype AtEachEnd = 100;
    const qsizetype count = std::ssize(record.attempts());
    QList<const Attempt *> listed;
    for (qsizetype i = 0; i < count; ++i) {
        if (i < AtEachEnd || i >= count - AtEachEnd)
            listed.append(&record.attempts()[i]);
    }
    return listed;
}

QStringList causesOf(const RunRecord &record)
{
    QStringList causes;
    if (const std::shared_ptr<const AttemptDetails> &details = record.attempts().back().details) {
        for (const CheckResult &check : details->checks) {
            if (!check.passed)
                causes.append(capitalized(check.describe()));
        }
    }
    // The summary names the first check that failed.
    causes = causes.mid(1);
    if (const QString detail = summarize(record).detail; !detail.isEmpty())
        causes.prepend(detail);
    return causes;
}

} // namespace redial
