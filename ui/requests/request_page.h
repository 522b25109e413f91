#pragma once

#include "core/execution/batch.h"
#include "core/run/summary.h"
#include "ui/models/run_controller.h"
#include "ui/pages/document_page.h"
#include "ui/requests/url_bar.h"

class QStackedWidget;

namespace redial {
class Capture;
}

namespace redial::ui {

class CodePanel;
class Composer;
class RetryPanel;
class RunView;

/// One request of a file at a time: compose it, choose a strategy, and watch the attempts.
class RequestPage : public DocumentPage
{
    Q_OBJECT

public:
    using Actions = SendActions;

    RequestPage(Workspace &workspace, SharedDocument document, const Actions &actions);

    Place place() const override;
    /// -1 if the file has none.
    qsizetype request() const { return m_request; }
    void showRequest(qsizetype request);
    const RequestForm &form() const { return m_form; }
    RunView &runView() const { return *m_runView; }
    RunController &controller() const;

    void send(Session::Way way = Session::Way::Direct, const QMap<QString, QString> &answers = {});
    /// Ends those that are under way, so that they are told of before the page goes.
    void abandonRuns();
    /// Selects all of it.
    void focusUrl();
    void focusUrlEnd();
    void showSource();
    /// In place of the run, until the next Send.
    void toggleCode();
    void setPolicy(const QString &text);

signals:
    /// Another request is shown, or its run has started or ended.
    void stateChanged();
    void runFinished(const redial::BatchItem &item, const QString &environment,
                     const redial::RunRecord &record, const redial::Secrets &secrets);
    void compareWanted(const QString &policy, const QString &method);
    void trustNeeded(const QString &reason, redial::Session::Way way);

protected:
    void load() override;
    void showInheritance() override;

private:
    struct Sent {
        RequestId request;
        std::shared_ptr<Run> run;
        Secrets secrets;
        QString environment;
    };

    void connectParts();
    void connectRuns();
    void showEffects(const Run &run, qint64 effects);
    /// With those of the last attempt's own headers and body.
    Secrets secretsOfRun() const;
    void addCheck(const CheckLine &line);
    void captureFromLastRun(const Capture &capture);
    /// It is of the text as it was.
    void hideProblem();
    void store();
    void paste(const QString &script);
    void showRun();
    void followRun();
    void start(const PreparedRequest &prepared);
    void askForPrompts(Session::Way way);
    void makeRoom();
    void showCaution();
    void showProblem(const SendProblem &problem);
    void applyRemedy(Remedy remedy);

    RequestForm m_form;
    QList<Inherited<Field>> m_inheritedHeaders;
    qsizetype m_request = -1;
    RequestId m_id = RequestId::None;
    /// The last run of each request that was sent lately, the latest last.
    QList<Sent> m_sent;
    /// The banner says why nothing was sent, which an edit may put right.
    bool m_showsProblem = false;
    bool m_wasRunning = false;
    bool m_foldedForRoom = false;

    UrlBar *m_urlBar;
    Composer *m_composer;
    RetryPanel *m_retry;
    RunView *m_runView;
    QStackedWidget *m_outputs;
    CodePanel *m_code = nullptr;
};

} // namespace redial::ui
