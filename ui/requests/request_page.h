#pragma once

#include "core/client/client.h"
#include "core/lab/fault_server.h"
#include "core/run/summary.h"
#include "ui/models/draft.h"
#include "ui/models/run_controller.h"

#include <QWidget>

class QMenu;

namespace redial::ui {

class Banner;
class Composer;
class EarlierDraftsMenu;
class PolicyEditor;
class RunView;
class UrlBar;

struct DraftProblem {
    enum class Place { Request, Policy, Script };

    Place place;
    Diagnostic diagnostic;
    RequestPart part = RequestPart::Url;
};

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

    RunController &controller() const;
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
    std::optional<DraftProblem> start(const Draft &draft);
    void showProblem(const DraftProblem &problem);
    void applyRemedy(Remedy remedy);

    Client m_client;
    FaultServer m_server;
    RunView *m_run;
    /// A scenario or a blank request as it was loaded. Until it is edited, it is not worth keeping.
    std::optional<Draft> m_untouched;

    QMenu *m_requestMenu;
    QMenu *m_scenarioMenu;
    QAction *m_send = nullptr;
    QAction *m_cancel = nullptr;
    EarlierDraftsMenu *m_earlier = nullptr;

    UrlBar *m_urlBar = nullptr;
    Banner *m_banner = nullptr;
    Composer *m_composer = nullptr;
    PolicyEditor *m_policy = nullptr;
};

} // namespace redial::ui
