#include "core/history/packed_run.h"

#include "core/retry/explain.h"

#include <QRegularExpression>

namespace redial {
namespace {

/// The record has the whole URL. This keeps the rows that a search reads small.
constexpr qsizetype LongestInRow = 1000;

/// Credentials that are written out in the request's text, even on a line that is commented out and so was
/// never sent.
Secrets secretsWrittenIn(const QString &requestText)
{
    static const QRegularExpression headerLine(uR"re(^[#/ \t]*+([\w-]++)[ \t]*+:[ \t]*+([^\r\n]{8,}+))re"_s,
                                               QRegularExpression::MultilineOption);
    Headers headers;
    for (const QRegularExpressionMatch &line : headerLine.globalMatch(requestText)) {
        if (!line.capturedView(2).contains(u"{{"))
            headers.append(line.capturedView(1).toUtf8(), line.capturedView(2).toUtf8());
    }
    return secretsIn(headers);
}

const Request *firstRequestOf(const RunRecord &record)
{
    for (const Attempt &attempt : record.attempts()) {
        if (!attempt.details)
            continue;
        const QList<Hop> &hops = attempt.details->hops;
        if (const auto hop = std::ranges::find(hops, false, &Hop::asksForToken); hop != hops.end())
            return &hop->request;
    }
    return nullptr;
}

void describeRun(HistoryEntry &entry, const RunRecord &masked)
{
    if (const Request *request = firstRequestOf(masked)) {
        entry.method = excerpt(QString::fromUtf8(request->method));
        entry.url = excerpt(request->url.toDisplayString(), LongestInRow);
    }
    entry.stop = masked.stop().value_or(StopReason::Cancelled);
    entry.outcome = outcomeLabel(masked.attempts().back().outcome);
    entry.attempts = masked.attemptCount();
    entry.duration = masked.totalTime();
}

} // namespace

PackedRun packRun(const FinishedRun &run, const HistoryLimits &limits)
{
    HistoryEntry entry = run.entry;
    if (entry.requestText.size() > limits.bodyBytes)
        entry.requestText.clear();
    Secrets secrets = run.secrets;
    secrets.add(secretsIn(*run.record));
    secrets.add(secretsWrittenIn(entry.requestText));

    QList<CutBody> cuts;
    qint64 room = limits.runBodyBytes;
    const RunRecord masked = maskedRecord(*run.record, secrets, [&](const BodyToMask &body) {
        const qint64 kept = std::min({body.size, limits.bodyBytes, room});
        room -= kept;
        if (kept < body.size)
            cuts.append({body, kept});
        return kept;
    });

    entry.label = excerpt(secrets.masked(entry.label), LongestInRow);
    entry.requestText = secrets.masked(entry.requestText);
    describeRun(entry, masked);
    return {entry, packRecord(masked, cuts)};
}

} // namespace redial
