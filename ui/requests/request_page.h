#pragma once

#include "core/run/summary.h"
#include "ui/models/run_controller.h"

#include <QWidget>

class QMenu;

namespace redial::ui {

class AttemptBrowser;
class Banner;
class Composer;
class EarlierDraftsMenu;
class PolicyEditor;
class RunCharts;
class RunStatus;
class UrlBar;

/// Compose a request, choose a strategy, and watch the attempts.
class RequestPage : public QWidget
{
    Q_OBJECT

public:
    RequestPage();
    ~RequestPage() override;
    Q_DISABLE_COPY_MOVE(RequestPage)

    Draft draft() const;
    void setDraft(const Draft &draft);
    void showError(const QString &message);

    const RunController &controller() const { return m_controller; }
    QMenu *requestMenu() const { return m_requestMenu; }
    QMenu *scenarioMenu() const { return m_scenarioMenu; }
    QMenu *exportMenu() const;
    EarlierDraftsMenu &earlierDrafts() const { return *m_earlier; }

signals:
    void draftChanged();

private:
    void createActions();
    void createLayout();
    void connectParts();
    void updateActions();
    void replaceDraft(const Draft &next);
    void send();
    void showProblem(const DraftProblem &problem);
    void applyRemedy(Remedy remedy);

    RunController m_controller;
    /// A scenario or a blank request as it was loaded. Until it is edited, it is not worth keeping.
    std::optional<Draft> m_untouched;

    QMenu *m_requestMenu;
    QMenu *m_scenarioMenu;
    QAction *m_send = nullptr;
    QAction *m_cancel = nullptr;
    QAction *m_retryNow = nullptr;
    EarlierDraftsMenu *m_earlier = nullptr;

    UrlBar *m_urlBar = nullptr;
    Banner *m_banner = nullptr;
    Composer *m_composer = nullptr;
    PolicyEditor *m_policy = nullptr;
    RunStatus *m_status = nullptr;
    RunCharts *m_charts = nullptr;
    AttemptBrowser *m_attempts = nullptr;
};

} // namespace redial::ui
