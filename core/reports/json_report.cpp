#include "core/json/json_writer.h"
#include "core/reports/batch_report.h"
#include "core/run/report.h"

namespace redial {
namespace {

void writeTotals(JsonWriter &json, const Tally &tally)
{
    const JsonWriter::Scope totals = json.object("totals");
    json.field("requests", tally.total());
    json.field("succeeded", tally.succeeded);
    json.field("recovered", tally.recovered);
    json.field("failed", tally.failed);
    json.field("not_sent", tally.notSent);
    json.field("skipped", tally.skipped);
    json.field("cancelled", tally.cancelled);
    json.field("attempts", tally.attempts);
}

/// The fields of a run, so that a reader needs no special case.
void writeNoRun(JsonWriter &json, const RequestReport &request)
{
    const std::optional<QString> none;
    const bool cancelled = request.state == BatchResult::State::Cancelled;
    json.field("stop", cancelled ? std::optional(nameOf(StopNames, StopReason::Cancelled)) : none);
    json.field("summary", request.verdict);
    json.field("policy", none);
    json.field("seed", none);
    json.field("duration_ms", Duration::zero());
    json.field("omitted_attempts", qint64{0});
    json.field("attempts", QStringList());
    json.field("response", none);
}

bool writeRequestObject(JsonWriter &json, const BatchReport &report, qsizetype place)
{
    using State = BatchResult::State;
    const RequestReport request = report.request(place);
    const JsonWriter::Scope object = json.object();
    json.field("name", request.name);
    json.field("file", request.file);
    json.field("line", qint64{request.line});
    json.field("outcome",
               nameOf(StateNames, request.state == State::NotSent ? State::Failed : request.state));
    json.field("start_ms", request.start);
    json.field("causes", request.causes);
    json.field("warnings", request.warnings);
    if (!request.record) {
        writeNoRun(json, request);
        return true;
    }
    const std::shared_ptr<const BodyStore> body = report.body(place);
    return writeRunFields(json, *request.record, body.get()) && (body || !request.record->response());
}

QString batchOutcome(const Tally &tally)
{
    if (tally.cancelled > 0)
        return "cancelled";
    return tally.hasFailures() ? u"failed"_s : u"succeeded"_s;
}

} // namespace

bool writeBatchJson(QIODevice &output, const BatchReport &report)
{
    JsonWriter json(output);
    bool whole = true;
    {
        const JsonWriter::Scope root = json.object();
        json.field("outcome", batchOutcome(report.tally()));
        json.field("duration_ms", report.duration());
        writeTotals(json, report.tally());
        const JsonWriter::Scope requests = json.array("requests");
        for (qsizetype place = 0; place < report.size(); ++place)
            whole = writeRequestObject(json, report, place) && whole;
    }
    return json.finish() && whole;
}

} // namespace redial
