#pragma once

#include "core/audit/auditor.h"
#include "core/lab/fault_server.h"
#include "core/lab/setup_text.h"
#include "ui/pages/document_page.h"

class QStackedWidget;

namespace redial::ui {

class AuditView;
class LabBar;
class SetupEditor;
class TextLabel;

/// A lab's set-up, the lab that serves it, and the audit of its clients. The lab ends with the page.
class LabPage : public DocumentPage
{
    Q_OBJECT

public:
    LabPage(Workspace &workspace, SharedDocument document);

    Place place() const override;
    bool isRunning() const { return m_server.isRunning(); }
    const Audit &audit() const { return *m_auditor.audit(); }
    /// Afresh, if it is running.
    void start();

signals:
    void runningChanged();
    void saveAsWanted(const QByteArray &text);
    /// A request for the scratch file, with an inferred policy.
    void requestWanted(const QByteArray &text);

protected:
    void load() override;

private:
    QMenu *makeMenu();
    void stop();
    void showState(bool isDown);
    void showProblem();
    void showAudit();
    void exportAudit(const QString &path);

    FaultServer m_server;
    Auditor m_auditor{m_server};
    QUrl m_url;
    /// What the text says, if it is valid.
    std::optional<LabRules> m_rules;
    std::optional<SetupProblem> m_problem;
    /// The running lab's, and the keys for the whole lab that it was started with.
    LabRules m_started;
    QStringList m_startedKeys;

    LabBar *m_bar;
    SetupEditor *m_editor;
    TextLabel *m_note;
    QWidget *m_restart;
    QStackedWidget *m_results;
    TextLabel *m_invitation;
    AuditView *m_audit;
};

} // namespace redial::ui
