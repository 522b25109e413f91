#pragma once

#include "core/json/json_spot.h"
#include "core/run/summary.h"
#include "ui/models/run_controller.h"

#include <QMenu>
#include <QSplitter>

namespace redial::ui {

class AttemptBrowser;
class RunCharts;
class RunStatus;

/// All that there is to see of one run: how it is going, its charts and its attempts.
class RunView : public QSplitter
{
    Q_OBJECT

public:
    RunView();
    ~RunView() override;
    Q_DISABLE_COPY_MOVE(RunView)

    RunController &controller() { return m_controller; }
    QAction *retryNowAction() const { return m_retryNow; }
    QMenu *exportMenu() const;

    /// The policy whose plan is drawn while there is no run.
    void setIdlePolicy(const Policy &policy);
    /// Says what was done about a remedy, in place of the buttons that offered it.
    void acknowledge(const QString &text);
    void openFind();

signals:
    void remedyChosen(redial::Remedy remedy);
    /// The menu of a value in the latest JSON body is about to open, and can be added to.
    void valueMenuOpening(QMenu *menu, const redial::JsonSpot &spot);
    void failed(const QString &message);

private:
    void shareRoom();

    RunController m_controller;
    QAction *m_retryNow;
    RunStatus *m_status;
    RunCharts *m_charts;
    AttemptBrowser *m_attempts;
    /// The sizes to go back to, while the chart is shrunk.
    QList<int> m_roomySizes;
};

} // namespace redial::ui
