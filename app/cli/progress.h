#pragma once

#include "app/cli/status_line.h"
#include "core/base/secrets.h"
#include "core/client/run.h"

namespace redial::cli {

/// The line for an attempt that has ended: masked, coloured and fit for a terminal.
QString progressLine(const Attempt &attempt, const RunRecord &record, const Secrets &secrets);

/// Tells of a run on standard error: a line for each attempt, and on a terminal a countdown.
class Progress : public QObject
{
    Q_OBJECT

public:
    explicit Progress(const Run &run);

private:
    void printAttempt(const Attempt &attempt);
    void printSummary(const RunRecord &unmasked);
    QString countdown() const;

    const Run &m_run;
    StatusLine m_status;
};

} // namespace redial::cli
