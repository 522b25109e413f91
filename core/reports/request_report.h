#pragma once

#include "core/execution/batch.h"
#include "core/run/masking.h"

#include <QDir>

namespace redial {

inline constexpr auto StateNames = std::to_array<Named<BatchResult::State>>({
    {BatchResult::State::Pending, u"pending"},
    {BatchResult::State::Running, u"running"},
    {BatchResult::State::Succeeded, u"succeeded"},
    {BatchResult::State::Failed, u"failed"},
    {BatchResult::State::NotSent, u"not sent"},
    {BatchResult::State::Skipped, u"skipped"},
    {BatchResult::State::Cancelled, u"cancelled"},
});

constexpr bool isFailure(BatchResult::State state)
{
    return state == BatchResult::State::Failed || state == BatchResult::State::NotSent;
}

/// What came of one request, in words and masked: all that the terminal, the window and reports say of it.
struct RequestReport {
    /// Files are named from `base`.
    static RequestReport of(const BatchResult &result, const QDir &base);

    QString name;
    QString file;
    int line = 0;
    BatchResult::State state = BatchResult::State::Pending;
    /// From the start of the batch.
    Duration start{};
    /// One sentence on how it ended.
    QString verdict;
    /// Why it did not succeed: the failure, each check that failed, or what is wrong with its text.
    QStringList causes;
    /// Each starts with its file and line.
    QStringList warnings;
    /// Null if it was not sent. It has at least one attempt, and no bodies.
    std::shared_ptr<const RunRecord> record;

    Duration duration() const { return record ? record->totalTime() : Duration::zero(); }
    /// The verdict and the first cause.
    QString brief() const;
};

/// "200", "503 on #4" or "not sent".
QString shortOutcome(const RequestReport &request);

/// A request's label, less the credentials that its URL may hold.
QString maskedLabel(const FileRequest &request, const Secrets &secrets);
/// A path from `base` if the file is under it, and otherwise as it is.
QString shownPath(const QString &path, const QDir &base);
/// "orders.http:12", or the file alone for line 0.
QString placeIn(const QString &file, int line);
/// "orders.http:12: the script was skipped"
QString noteLine(const QString &file, const LineNote &note, const Secrets &secrets);

/// "#1 503 Service Unavailable in 2 ms; waiting 1 s: fixed delay". `outcome` is the attempt's, in words.
QString attemptLine(const Attempt &attempt, const RunRecord &record, const QString &outcome);
/// The attempts that a report for people lists: of very many, the first and the last.
QList<const Attempt *> listedAttempts(const RunRecord &record);
/// The summary's detail, and each further check that failed.
QStringList causesOf(const RunRecord &record);

} // namespace redial
