#pragma once

#include "ui/results/run_source.h"
#include "ui/widgets/tab_panel.h"

class QMenu;

namespace redial::ui {

class ChartView;
class TimelineChart;
class WaitChart;

/// The run as a timeline and as a plot of its waits, with the tools to zoom and export them.
class RunCharts : public TabPanel
{
    Q_OBJECT

public:
    explicit RunCharts(const RunController &controller);

    void setIdlePolicy(const Policy &policy);
    void setSelected(qint64 number);
    QMenu *exportMenu() const { return m_exportMenu; }

signals:
    void picked(qint64 number);
    void failed(const QString &message);

private:
    ChartView &currentChart() const;
    void addTools();
    void addExport(const QString &title, const QString &suffix,
                   const std::function<void(const QString &)> &write);
    void advance();

    const RunController &m_controller;
    RunSource m_source;
    TimelineChart *m_timeline;
    WaitChart *m_waits;
    QMenu *m_exportMenu;
    /// The attempts that had ended by the last frame, or -1 once the run has.
    qint64 m_ended = 0;
};

} // namespace redial::ui
