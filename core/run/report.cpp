#include "core/run/report.h"

#include "core/json/json_writer.h"
#include "core/retry/policy_text.h"
#include "core/run/masking.h"
#include "core/run/summary.h"

#include <QIODevice>
#include <QStringDecoder>

namespace redial {
namespace {

QString outcomeWord(const RunRecord &record)
{
    if (record.stop() == StopReason::Cancelled)
        return "cancelled";
    return record.succeeded() ? u"succeeded"_s : u"failed"_s;
}

std::optional<qint64> statusOrNone(int status)
{
    return status == 0 ? std::nullopt : std::optional<qint64>(status);
}

std::optional<QString> textOrNone(const QString &text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

void writeHop(JsonWriter &json, const Hop &hop)
{
    const JsonWriter::Scope object = json.object();
    json.field("method", QString::fromLatin1(hop.request.method));
    json.field("url", reportedUrl(hop.request.url));
    json.field("status", statusOrNone(hop.response ? hop.response->status : 0));
    json.field("protocol", hop.response ? std::optional(hop.protocol()) : std::nullopt);
    json.field("cause", nameOf(HopCauseNames, hop.cause));
    json.field("proxy", textOrNone(hop.proxy));
    json.field("sent", hop.sent);
    json.field("reused_connection", hop.reusedConnection);
    json.field("setup_ms", hop.phases.setup);
    json.field("dns_ms", hop.phases.dns);
    json.field("connect_ms", hop.phases.connect);
    json.field("tls_ms", hop.phases.tls);
    json.field("waiting_ms", hop.phases.waiting);
    json.field("download_ms", hop.phases.download);
}

void writeDetails(JsonWriter &json, const AttemptDetails &details)
{
    {
        const JsonWriter::Scope hops = json.array("hops");
        for (const Hop &hop : details.hops)
            writeHop(json, hop);
    }
    const JsonWriter::Scope checks = json.array("checks");
    for (const CheckResult &result : details.checks) {
        const JsonWriter::Scope object = json.object();
        json.field("check", result.check);
        json.field("passed", result.passed);
        json.field("actual", result.actual);
    }
}

void writeAttempt(JsonWriter &json, const Attempt &attempt, const RunRecord &record)
{
    const JsonWriter::Scope object = json.object();
    json.field("number", attempt.number);
    json.field("start_ms", attempt.start);
    json.field("duration_ms", attempt.duration());
    json.field("status", statusOrNone(attempt.outcome.status));
    json.field("error", textOrNone(nameOf(FailureNames, attempt.outcome.failure)));
    json.field("message", textOrNone(problemOf(attempt)));
    json.field("reused_connection", attempt.reusedConnection);
    json.field("wait_ms", attempt.wait());
    json.field("reason", reasonAfter(attempt, record));
    if (attempt.details)
        writeDetails(json, *attempt.details);
}

bool isUtf8(const BodyStore &body)
{
    QStringDecoder decoder(QStringDecoder::Utf8);
    const auto decodes = [&decoder](const QByteArray &chunk) {
        [[maybe_unused]] const QString text = decoder(chunk);
        return !decoder.hasError();
    };
    // The extra bytes bring out a character that the body ends in the middle of.
    return body.forEachChunk(decodes) && decodes("    ");
}

bool writeResponse(JsonWriter &json, const Response &response, const BodyStore &body)
{
    const JsonWriter::Scope object = json.object("response");
    json.field("status", qint64{response.status});
    {
        const JsonWriter::Scope headers = json.array("headers");
        for (const Header &header : response.headers) {
            const JsonWriter::Scope pair = json.array();
            json.value(QString::fromUtf8(header.name));
            json.value(QString::fromUtf8(header.value));
        }
    }
    const bool text = isUtf8(body);
    json.field("body_encoding", text ? u"utf-8"_s : u"base64"_s);
    const JsonWriter::Scope string = json.longString("body");
    return body.forEachChunk([&](const QByteArray &chunk) {
        json.appendToString(text ? chunk : chunk.toBase64());
        return true;
    });
}

QString csvTime(std::optional<Duration> time)
{
    return time ? decimalText(toMilliseconds(*time)) : QString();
}

} // namespace

QString reportedUrl(const QUrl &url)
{
    return url.toString(QUrl::FullyEncoded | QUrl::RemoveQuery);
}

AttemptGrade gradeOf(const Attempt &attempt)
{
    if (!attempt.decision)
        return AttemptGrade::InFlight;
    if (attempt.decision->stop == StopReason::Success)
        return AttemptGrade::Succeeded;
    if (attempt.outcome.failure != FailureKind::None)
        return attempt.outcome.failure == FailureKind::Cancelled ? AttemptGrade::Cancelled
                                                                 : AttemptGrade::Lost;
    return attempt.outcome.status >= 500 ? AttemptGrade::ServerError : AttemptGrade::Rejected;
}

bool writeRunFields(JsonWriter &json, const RunRecord &record, const BodyStore *body)
{
    json.field("stop", nameOf(StopNames, record.stop().value_or(StopReason::Cancelled)));
    json.field("summary", summarize(record).sentence);
    json.field("policy", policyText(record.policy()));
    json.field("seed", record.seed());
    json.field("duration_ms", record.totalTime());
    json.field("omitted_attempts", record.omittedCount());
    {
        const JsonWriter::Scope attempts = json.array("attempts");
        for (const Attempt &attempt : record.attempts())
            writeAttempt(json, attempt, record);
    }
    if (const Response *response = record.response())
        return writeResponse(json, *response, body ? *body : *response->body);
    json.field("response", std::optional<QString>());
    return true;
}

bool writeJsonReport(QIODevice &output, const RunRecord &record)
{
    JsonWriter json(output);
    bool bodyRead = true;
    {
        const JsonWriter::Scope root = json.object();
        json.field("outcome", outcomeWord(record));
        bodyRead = writeRunFields(json, maskedRecord(record, {}, MaskedBodies::Drop),
                                  record.response() ? record.response()->body.get() : nullptr);
    }
    return json.finish() && bodyRead;
}

bool writeCsvReport(QIODevice &output, const RunRecord &record)
{
    bool written = output.write("attempt,start_ms,duration_ms,status,error,reused_connection,"
                                "planned_wait_ms,actual_wait_ms,reason\r\n")
                   > 0;
    for (const Attempt &attempt : record.attempts()) {

        const QStringList cells{
            QString::number(attempt.number),
            csvTime(attempt.start),
            csvTime(attempt.decision ? std::optional(attempt.duration()) : std::nullopt),
            attempt.outcome.status == 0 ? QString() : QString::number(attempt.outcome.status),
            nameOf(FailureNames, attempt.outcome.failure),
            attempt.reusedConnection ? u"true"_s : u"false"_s,
            csvTime(attempt.wait()),
            csvTime(record.waitedAfter(attempt)),
            u'"' + reasonAfter(attempt, record).replace(u'"', u"\"\""_s) + u'"',
        };
        written = written && output.write(cells.join(u',').toUtf8() + "\r\n") > 0;
    }
    return written;
}

} // namespace redial
