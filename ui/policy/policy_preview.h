#pragma once

#include "core/retry/plan.h"
#include "ui/charts/wait_source.h"

#include <QWidget>

namespace redial::ui {

class TextLabel;
class WaitChart;

/// The waits that a policy would make if every attempt failed, and the longest that it could take.
class PolicyPreview : public QWidget, private WaitSource
{
    Q_OBJECT

public:
    PolicyPreview();

    void showPolicy(const Policy &policy);

private:
    qint64 firstWait() const override { return 1; }
    qint64 lastWait() const override { return std::ssize(m_plan.waits); }
    WaitBand band(qint64 number) const override;
    QString waitTip(qint64 number) const override;

    Plan m_plan;
    WaitChart *m_chart;
    TextLabel *m_totals;
};

} // namespace redial::ui
