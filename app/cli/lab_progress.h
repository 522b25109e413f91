#pragma once

#include "core/audit/audit.h"

namespace redial::cli {

/// Tells standard error what a lab has seen.
class LabProgress
{
public:
    /// A line for each attempt that has ended since the last call, as long as they come slowly enough to
    /// read.
    void follow(const std::shared_ptr<const Audit> &audit);

private:
    static constexpr double LinesPerSecond = 20;
    static constexpr double MostLines = 100;

    std::shared_ptr<const Audit> m_shown = std::make_shared<Audit>();
    double m_linesLeft = MostLines;
    Clock::time_point m_lastTime = Clock::now();
    Clock::time_point m_lastSummary;
};

/// The calls that were retried, and the findings. Gives the number of rules that were broken and not allowed.
qsizetype printAudit(const Audit &audit, const QList<AuditRule> &allowed);

} // namespace redial::cli
