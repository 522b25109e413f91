#include "core/audit/audit_json.h"

#include "core/audit/call_text.h"
#include "core/json/json_writer.h"

namespace redial {
namespace {

std::optional<QString> unlessEmpty(const QString &text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

void writeWrites(JsonWriter &json, const Audit &audit, qint64 effects, qint64 forwarded)
{
    json.field("effects", audit.hasUpstream() ? std::nullopt : std::optional(effects));
    json.field("forwarded_writes", forwarded);
}

void writeCall(JsonWriter &json, const Audit &audit, const AuditedCall &audited)
{
    const Call &call = audited.call;
    const QString target = shownTarget(call);
    const JsonWriter::Scope object = json.object();
    json.field("id", static_cast<qint64>(call.id));
    json.field("method", QString::fromLatin1(call.method));
    json.field("path", target.section(u'?', 0, 0));
    json.field("query", unlessEmpty(target.section(u'?', 1)));
    json.field("start_ms", call.attempts.first().start);
    json.field("attempts", call.attemptCount);
    json.field("succeeded", call.hasSucceeded);
    json.field("mixed", call.isMixed);
    writeWrites(json, audit, call.effects, call.forwardedWrites);
    {
        const JsonWriter::Scope answers = json.array("answers");
        for (const LabAttempt &attempt : call.attempts)
            json.value(labelOf(attempt));
    }
    {
        const JsonWriter::Scope waits = json.array("waits_ms");
        for (qsizetype index = 0; index + 1 < call.attempts.size(); ++index)
            json.value(waitAfter(call, index).value_or(Duration::zero()));
    }
    json.field("backoff", audited.backoff.description);
    json.field("policy", unlessEmpty(audited.backoff.policy));
}

void writeFinding(JsonWriter &json, const Finding &finding)
{
    const JsonWriter::Scope object = json.object();
    json.field("rule", nameOf(AuditRuleNames, finding.rule));
    json.field("message", u"%1: %2"_s.arg(finding.request, finding.evidence));
    json.field("fix", fixFor(finding.rule));
    json.field("call", static_cast<qint64>(finding.call));
}

} // namespace

bool writeAuditJson(QIODevice &output, const Audit &audit, const QList<AuditRule> &allowed)
{
    JsonWriter json(output);
    {
        const JsonWriter::Scope root = json.object();
        json.field("seed", audit.seed());
        {
            const JsonWriter::Scope totals = json.object("totals");
            json.field("calls", audit.totals().calls);
            json.field("attempts", audit.totals().attempts);
            writeWrites(json, audit, audit.totals().effects, audit.totals().forwardedWrites);
            json.field("mixed_calls", audit.mixedCalls());
            json.field("rejected", audit.totals().rejected);
        }
        {
            const JsonWriter::Scope calls = json.array("calls");
            for (const std::shared_ptr<const AuditedCall> &audited : audit.calls())
                writeCall(json, audit, *audited);
        }
        json.field("omitted_calls", audit.totals().calls - audit.calls().size());
        const JsonWriter::Scope findings = json.array("findings");
        for (const FindingGroup &group : audit.findings()) {
            for (const Finding &finding : group.findings) {
                if (!allowed.contains(finding.rule))
                    writeFinding(json, finding);
            }
        }
    }
    return json.finish();
}

} // namespace redial
