#pragma once

#include "ui/compare/contest.h"
#include "ui/results/chart_panel.h"

namespace redial::ui {

class BandChart;
class Player;

/// The three views of the policies: their runs, their waits, and the time of each attempt.
class CompareCharts : public ChartPanel
{
    Q_OBJECT

public:
    explicit CompareCharts(Contest &contest);

signals:
    void picked(qsizetype place);

private:
    void follow();
    QByteArray csv() const;

    const Contest &m_contest;
    Player *m_player;
    BandChart *m_waits;
    BandChart *m_starts;
};

} // namespace redial::ui
