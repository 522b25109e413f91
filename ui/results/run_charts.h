#pragma once

#include "ui/results/chart_panel.h"
#include "ui/results/run_source.h"

namespace redial::ui {

class TimelineChart;
class WaitChart;

/// The run as a timeline and as a plot of its waits, with the tools to zoom and export them.
class RunCharts : public ChartPanel
{
    Q_OBJECT

public:
    explicit RunCharts(const RunController &controller);

    void setIdlePolicy(const Policy &policy);
    void setSelected(qint64 number);

signals:
    void picked(qint64 number);

private:
    void addReports();
    void advance();

    const RunController &m_controller;
    RunSource m_source;
    TimelineChart *m_timeline;
    WaitChart *m_waits;
    /// The attempts that had ended by the last frame, or -1 once the run has.
    qint64 m_ended = 0;
};

} // namespace redial::ui
