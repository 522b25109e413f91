#include "core/audit/audit.h"

namespace redial {
namespace {

void addFindings(QMap<AuditRule, FindingGroup> &groups, const AuditedCall &audited)
{
    for (const Finding &finding : audited.findings) {
        FindingGroup &group = groups[finding.rule];
        if (++group.count <= Audit::MostFindings)
            group.findings.append(finding);
    }
}

} // namespace

Audit::Audit(LabSnapshot snapshot, const Audit &before)
{
    QList<Call> calls = std::exchange(snapshot.calls, {});
    const QList<Call> retired = std::exchange(snapshot.retired, {});
    m_facts = std::move(snapshot);
    if (before.origin() == origin())
        m_retired = before.m_retired;
    for (const Call &call : retired)
        addFindings(m_retired, *judge(call, before));

    m_findings = m_retired;
    std::ranges::stable_sort(calls, {}, &Call::id);
    m_calls.reserve(calls.size());
    for (const Call &call : std::as_const(calls)) {
        m_calls.append(judge(call, before));
        addFindings(m_findings, *m_calls.last());
        m_mixedCalls += call.isMixed ? 1 : 0;
    }
}

qsizetype Audit::indexOf(CallId call) const
{
    const auto found =
        std::ranges::lower_bound(m_calls, call, {}, [](const auto &audited) { return audited->call.id; });
    return found != m_calls.end() && (*found)->call.id == call ? found - m_calls.begin() : -1;
}

QString Audit::summary() const
{
    QStringList parts{counted(totals().calls, u"call"), counted(totals().attempts, u"attempt")};
    if (!hasUpstream() || totals().effects > 0)
        parts.append(counted(totals().effects, u"effect"));
    if (hasUpstream() || totals().forwardedWrites > 0)
        parts.append(counted(totals().forwardedWrites, u"write") + u" sent to the server"_s);
    if (totals().rejected > 0)
        parts.append(counted(totals().rejected, u"request") + u" turned away unread"_s);
    return parts.join(u", ");
}

QString Audit::caveat() const
{
    if (totals().attempts == 0)
        return u"no request was seen, so nothing was audited"_s;
    if (m_mixedCalls == 0)
        return {};
    return u"%1 could not be judged in full, because several callers sent the same request at once; give each a Lab-Caller header of its own"_s
        .arg(counted(m_mixedCalls, u"call"));
}

std::shared_ptr<const AuditedCall> Audit::judge(const Call &call, const Audit &before) const
{
    const qsizetype index = before.indexOf(call.id);
    if (index >= 0 && before.m_facts.mostAttempts == m_facts.mostAttempts) {
        const Call &earlier = before.m_calls[index]->call;
        if (earlier.revision == call.revision)
            return before.m_calls[index];
    }
    static const Inference ofOneAttempt = inferBackoff({.attemptCount = 1});
    const Inference backoff = call.attemptCount == 1 ? ofOneAttempt : inferBackoff(call);
    return std::make_shared<AuditedCall>(
        AuditedCall{call, backoff, findingsIn(call, backoff, m_facts.mostAttempts)});
}

} // namespace redial
