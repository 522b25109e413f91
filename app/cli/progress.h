#pragma once

#include "core/client/run.h"

#include <QTimer>

namespace redial::cli {

/// Tells of a run on standard error: a line for each attempt, and on a terminal a countdown.
class Progress : public QObject
{
    Q_OBJECT

public:
    explicit Progress(const Run &run);

private:
    void printAttempt(const Attempt &attempt);
    void printSummary(const RunRecord &record);
    void drawCountdown();
    void eraseCountdown();

    const Run &m_run;
    QTimer m_tick;
    bool m_countdownShown = false;
};

} // namespace redial::cli
