#pragma once

#include "core/audit/findings.h"

#include <QMap>

#include <memory>

namespace redial {

struct AuditedCall {
    Call call;
    Inference backoff;
    QList<Finding> findings;
};

/// The findings of one rule.
struct FindingGroup {
    /// The earliest of them, as many as Audit::MostFindings.
    QList<Finding> findings;
    /// Of all the calls that broke it.
    qint64 count = 0;
};

/// A verdict on all that a lab has seen. It never changes, so any thread may read it.
class Audit
{
public:
    static constexpr qsizetype MostFindings = 100;

    Audit() = default;
    /// Judges again only the calls that have changed since the audit before.
    Audit(LabSnapshot snapshot, const Audit &before);

    /// In order.
    const QList<std::shared_ptr<const AuditedCall>> &calls() const { return m_calls; }
    /// Its place in calls(), or -1.
    qsizetype indexOf(CallId call) const;
    /// By rule. They include those of calls that have left the log.
    const QMap<AuditRule, FindingGroup> &findings() const { return m_findings; }

    const LabTotals &totals() const { return m_facts.totals; }
    bool hasUpstream() const { return m_facts.hasUpstream; }
    Seed seed() const { return m_facts.seed; }
    Clock::time_point origin() const { return m_facts.origin; }
    /// Of those listed. Little can be judged of them.
    qint64 mixedCalls() const { return m_mixedCalls; }
    /// "2 calls, 5 attempts, 1 effect"
    QString summary() const;

    /// Why the findings may be incomplete. Empty if they are not.
    QString caveat() const;

private:
    std::shared_ptr<const AuditedCall> judge(const Call &call, const Audit &before) const;

    /// With no calls.
    LabSnapshot m_facts;
    qint64 m_mixedCalls = 0;
    QList<std::shared_ptr<const AuditedCall>> m_calls;
    QMap<AuditRule, FindingGroup> m_retired;
    QMap<AuditRule, FindingGroup> m_findings;
};

} // namespace redial
