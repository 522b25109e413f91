#include "core/audit/recording.h"

#include "core/http/url.h"
#include "core/json/loose_json.h"
#include "core/lab/call_log.h"
#include "core/lab/lab_rules.h"

namespace redial {
namespace {

struct RecordedMoment {
    Duration time;
    qsizetype entry;
    bool isEnd;
};

Headers recordedHeaders(const LooseJson &message)
{
    Headers headers;
    for (const LooseJson &header : message["headers"].children())
        headers.append(header["name"].text().toUtf8(), header["value"].text().toUtf8());
    return headers;
}

QDateTime recordedStart(const LooseJson &entry)
{
    return QDateTime::fromString(entry["startedDateTime"].text(), Qt::ISODateWithMs);
}

Duration recordedLength(const LooseJson &entry)
{
    return fromMicroseconds(1000 * entry["time"].text().toDouble());
}

/// Enough to tell one request from another. A form may have only its fields.
QByteArray recordedBody(const LooseJson &data)
{
    QString body = data["text"].text();
    for (const LooseJson &field : body.isEmpty() ? data["params"].children() : QList<LooseJson>())
        body += field["name"].text() + u'=' + field["value"].text() + field["fileName"].text() + u'&';
    return body.toUtf8();
}

Ticket beginRecorded(CallLog &log, const LooseJson &entry, Clock::time_point time)
{
    const LooseJson sent = entry["request"];
    const QUrl url(sent["url"].text());
    ReceivedRequest request{.method = sent["method"].text().toUpper().toUtf8(),
                            .target = requestTarget(url),
                            .headers = recordedHeaders(sent),
                            .body = recordedBody(sent["postData"])};
    request.bodySize = request.body.size();
    const Ticket ticket =
        log.begin(request, request.fingerprint(), {.time = time, .peer = qHash(hostField(url))});
    log.noteForwarded(ticket);
    return ticket;
}

void endRecorded(CallLog &log, const Ticket &ticket, const LooseJson &entry, Clock::time_point time)
{
    const LooseJson response = entry["response"];
    const QString error = response["_error"].text().toLower();
    Ending ending{.status = std::clamp(response["status"].text().toInt(), 0, 999)};
    FaultAction action = FaultAction::Respond;
    if (ending.status == 0) {
        const bool timedOut = error.contains(u"time") || error.contains(u"abort");
        ending.failure = timedOut ? FailureKind::Timeout : FailureKind::Reset;
        action = timedOut ? FaultAction::Hang : FaultAction::Reset;
    } else if (!error.isEmpty()) {
        ending.failure = FailureKind::Truncated;
        action = FaultAction::Truncate;
    }
    const auto length = std::chrono::duration_cast<std::chrono::milliseconds>(recordedLength(entry));
    ending.hint = readServerHint(ending.status, recordedHeaders(response),
                                 recordedStart(entry).addMSecs(length.count()));
    log.noteAction(ticket, action, AnswerCause::Script, false);
    log.end(ticket, ending, time);
}

} // namespace

Audit auditRecording(const LooseJson &har)
{
    const QList<LooseJson> entries = har["log"]["entries"].children();
    std::vector<RecordedMoment> moments;
    for (qsizetype index = 0; index < entries.size(); ++index) {
        const QDateTime when = recordedStart(entries[index]);
        // A refused connection sent nothing, so to repeat it is always safe.
        if (!when.isValid()
            || entries[index]["response"]["_error"].text().contains(u"refused", Qt::CaseInsensitive))
            continue;
        const Duration start = std::chrono::milliseconds(when.toMSecsSinceEpoch());
        moments.push_back({start, index, false});
        moments.push_back({start + std::min(recordedLength(entries[index]), LongestSetting), index, true});
    }
    // Starts are recorded to the millisecond, so an instant retry can seem to begin before its cause ended.
    std::ranges::stable_sort(moments, {}, [](const RecordedMoment &moment) {
        return std::chrono::floor<std::chrono::milliseconds>(moment.time);
    });

    CallLog log;
    const Clock::time_point origin = log.takeSnapshot().origin;
    QList<Ticket> tickets(entries.size());
    for (const RecordedMoment &moment : moments) {
        const Clock::time_point time = origin + std::min(moment.time - moments.front().time, Forever);
        if (moment.isEnd)
            endRecorded(log, tickets[moment.entry], entries[moment.entry], time);
        else
            tickets[moment.entry] = beginRecorded(log, entries[moment.entry], time);
    }
    LabSnapshot snapshot = log.takeSnapshot();
    // Every request of a recording reached the server, so no bar needs to say so.
    for (Call &call : snapshot.calls) {
        for (LabAttempt &attempt : call.attempts)
            attempt.wasForwarded = false;
    }
    snapshot.hasUpstream = true;
    snapshot.mostAttempts = LabRules().mostAttempts;
    return {std::move(snapshot), {}};
}

} // namespace redial
