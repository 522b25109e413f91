#include "core/run/har_report.h"

#include "core/json/json_writer.h"
#include "core/retry/policy_text.h"

#include <QUrlQuery>

namespace redial {
namespace {

constexpr qint64 LargestHarBody = 8 << 20;

Duration lengthOf(const Phases &phases)
{
    return phases.setup + phases.dns + phases.connect + phases.tls + phases.waiting + phases.download;
}

void writeHarPair(JsonWriter &json, const QString &name, const QString &value)
{
    const JsonWriter::Scope pair = json.object();
    json.field("name", name);
    json.field("value", value);
}

void writeHarHead(JsonWriter &json, const Hop &hop, const Headers &headers)
{
    json.field("httpVersion", hop.protocol());
    json.field("headersSize", qint64{-1});
    // They are in the headers, masked.
    {
        const JsonWriter::Scope cookies = json.array("cookies");
    }
    const JsonWriter::Scope list = json.array("headers");
    for (const Header &header : headers)
        writeHarPair(json, QString::fromLatin1(header.name), QString::fromUtf8(header.value));
}

/// `bytes` is empty if they are not to be had.
void writeHarBody(JsonWriter &json, const Headers &headers, const std::optional<QByteArray> &bytes,
                  const char *encodingKey)
{
    json.field("mimeType", QString::fromUtf8(headers.value("Content-Type").value_or("")));
    const bool isText = bytes.value_or("").isValidUtf8();
    json.field("text", QString::fromUtf8(isText ? bytes.value_or("") : bytes->toBase64()));
    if (!isText)
        json.field(encodingKey, u"base64"_s);
    if (!bytes)
        json.field("comment", u"Left out: it is a file, or over %1."_s.arg(describeSize(LargestHarBody)));
}

std::optional<QByteArray> sentBytes(const RequestBody &body)
{
    QByteArray bytes;
    for (const RequestBody::Piece &piece : body.pieces) {
        if (!std::holds_alternative<QByteArray>(piece) || body.size() > LargestHarBody)
            return std::nullopt;
        bytes += std::get<QByteArray>(piece);
    }
    return bytes;
}

void writeHarRequest(JsonWriter &json, const Hop &hop)
{
    const Request &request = hop.request;
    const JsonWriter::Scope object = json.object("request");
    json.field("method", QString::fromLatin1(request.method));
    json.field("url", request.url.toString(QUrl::FullyEncoded));
    writeHarHead(json, hop, request.headers);
    {
        const JsonWriter::Scope query = json.array("queryString");
        for (const auto &[name, value] : QUrlQuery(request.url).queryItems(QUrl::FullyDecoded))
            writeHarPair(json, name, value);
    }
    json.field("bodySize", request.body.size());
    if (request.body.size() > 0) {
        const JsonWriter::Scope data = json.object("postData");
        writeHarBody(json, request.headers, sentBytes(request.body), "_encoding");
    }
}

void writeHarResponse(JsonWriter &json, const Hop &hop)
{
    const Response response = hop.response.value_or(Response());
    const JsonWriter::Scope object = json.object("response");
    json.field("status", qint64{response.status});
    json.field("statusText", reasonPhrase(response.status));
    writeHarHead(json, hop, response.headers);
    json.field("redirectURL", QString::fromUtf8(response.headers.value("Location").value_or("")));
    json.field("bodySize", qint64{-1});
    if (hop.failure)
        json.field("_error", nameOf(FailureNames, hop.failure->kind));
    const JsonWriter::Scope content = json.object("content");
    const qint64 size = response.body ? response.body->size() : 0;
    json.field("size", size);
    const QByteArray bytes = size > 0 && size <= LargestHarBody ? response.body->readAll() : QByteArray();
    writeHarBody(json, response.headers, size > LargestHarBody ? std::nullopt : std::optional(bytes),
                 "encoding");
}

void writeHarEntry(JsonWriter &json, const Hop &hop, const QDateTime &start, const QString &comment)
{
    const JsonWriter::Scope entry = json.object();
    json.field("startedDateTime", start.toUTC().toString(Qt::ISODateWithMs));
    json.field("time", lengthOf(hop.phases));
    json.field("comment", comment);
    writeHarRequest(json, hop);
    writeHarResponse(json, hop);
    {
        const JsonWriter::Scope cache = json.object("cache");
    }
    const JsonWriter::Scope timings = json.object("timings");
    json.field("blocked", hop.phases.setup);
    json.field("dns", hop.phases.dns);
    json.field("connect", hop.phases.connect + hop.phases.tls);
    json.field("ssl", hop.phases.tls);
    json.field("send", Duration::zero());
    json.field("wait", hop.phases.waiting);
    json.field("receive", hop.phases.download);
}

/// For an attempt whose details a long run has let go of.
Hop outlineOf(const Attempt &attempt, const RunRecord &record)
{
    Hop hop{.phases = {.waiting = attempt.duration()}, .sent = attempt.outcome.sent};
    if (const Hop *latest = record.attempts().back().hop())
        hop.request = {latest->request.method, latest->request.url};
    if (attempt.outcome.status != 0)
        hop.response = {attempt.outcome.status};
    if (attempt.outcome.failure != FailureKind::None)
        hop.failure = {attempt.outcome.failure};
    return hop;
}

void writeHarAttempt(JsonWriter &json, const Attempt &attempt, const RunRecord &record)
{
    Duration start = attempt.start;
    for (const Hop &hop : attempt.details ? attempt.details->hops : QList{outlineOf(attempt, record)}) {
        start = std::max(start, hop.start);
        QString comment = u"Attempt %1"_s.arg(attempt.number);
        if (hop.cause != HopCause::Attempt)
            comment += u", "_s + nameOf(HopCauseNames, hop.cause);
        if (hop.sent)
            writeHarEntry(json, hop, record.began().addMSecs(qRound64(toMilliseconds(start))), comment);
        start += lengthOf(hop.phases);
    }
}

} // namespace

bool writeHarReport(QIODevice &output, const RunRecord &record)
{
    JsonWriter json(output);
    {
        const JsonWriter::Scope root = json.object();
        const JsonWriter::Scope log = json.object("log");
        json.field("version", u"1.2"_s);
        json.field("comment", u"Retry policy: "_s + policyText(record.policy()));
        {
            const JsonWriter::Scope creator = json.object("creator");
            json.field("name", u"Redial"_s);
            json.field("version", QStringLiteral(REDIAL_VERSION));
        }
        const JsonWriter::Scope entries = json.array("entries");
        for (const Attempt &attempt : record.attempts())
            writeHarAttempt(json, attempt, record);
    }
    return json.finish();
}

} // namespace redial
