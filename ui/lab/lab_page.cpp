#include "ui/lab/lab_page.h"

#include "core/audit/audit_json.h"
#include "core/audit/call_text.h"
#include "core/base/off_thread.h"
#include "core/lab/setup_keys.h"
#include "ui/audit/audit_view.h"
#include "ui/documents/samples.h"
#include "ui/lab/lab_bar.h"
#include "ui/lab/setup_editor.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_undo.h"
#include "ui/widgets/file_dialogs.h"

#include <QFileInfo>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

namespace redial::ui {
namespace {

/// These wait for a restart, so that live traffic never goes to an upstream that is half typed.
QStringList valuesForWholeLab(const SetupText &setup)
{
    QStringList values;
    for (const SetupKey &key : setupKeys()) {
        if (key.scope == SetupKey::Scope::Lab)
            values.append(setup.sections().first().value(key.name));
    }
    return values;
}

} // namespace

LabPage::LabPage(Workspace &workspace, SharedDocument document)
    : DocumentPage(workspace, std::move(document)), m_bar(new LabBar(makeMenu())), m_editor(new SetupEditor),
      m_note(makeCaption({})), m_results(new QStackedWidget), m_invitation(makeEmptyNote({})),
      m_audit(new AuditView)
{
    auto *restart = new QPushButton(tr("Restart"));
    connect(restart, &QPushButton::clicked, this, &LabPage::start);
    m_restart = wrap(makeRow({makeCaption(tr("Changes under Server wait for a restart.")), nullptr, restart}),
                     {space::Large, space::Tight, space::Medium, space::Small});
    m_note->setAccessibleName(tr("Problem with the set-up"));
    m_note->setTone(Tone::Error);
    m_note->setWordWrap(true);
    m_note->setContentsMargins(space::Large, space::Small, space::Medium, space::Small);
    m_invitation->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_results->addWidget(m_invitation);
    m_results->addWidget(m_audit);
    QVBoxLayout *inputs = makeColumn({m_editor, m_note, m_restart});
    inputs->setStretchFactor(m_editor, 1);
    QSplitter *columns = makeKeptSplitter("lab", Qt::Horizontal, wrap(inputs), m_results, {440, 640});
    columns->setStretchFactor(1, 1);
    arrange(m_bar, columns);
    leaveUndoToWindow(*m_editor);

    connect(m_editor, &SetupEditor::edited, this,
            [this](const QByteArray &text) { this->document().replaceText({text}, Document::Edit::InForm); });
    connect(m_bar, &LabBar::toggled, this, [this] { isRunning() ? stop() : start(); });
    connect(m_bar, &LabBar::outageWanted, this, [this] { m_server.goDownFor(LabBar::ManualOutage); });
    connect(m_bar, &LabBar::clearWanted, &m_server, &FaultServer::clear);
    connect(&m_server, &FaultServer::downChanged, this, &LabPage::showState);
    connect(&m_server, &FaultServer::failed, this, &LabPage::showError);
    connect(&m_auditor, &Auditor::updated, this, &LabPage::showAudit);
    connect(m_audit, &AuditView::requestWanted, this, &LabPage::requestWanted);
    LabPage::load();
    showAudit();
}

Place LabPage::place() const
{
    return {&workspace(), Place::Kind::File, document().path()};
}

void LabPage::start()
{
    banner().hide();
    if (!m_rules)
        return showProblem();
    const Result<QUrl> url = m_server.start(*m_rules);
    if (url) {
        m_url = *url;
        m_started = *m_rules;
        m_startedKeys = valuesForWholeLab(SetupText(document().file().text));
    } else {
        showError(tr("The lab did not start. %1, under Server.").arg(url.error().message));
    }
    m_restart->hide();
    showState(false);
    emit runningChanged();
}

void LabPage::load()
{
    const QByteArray &text = document().file().text;
    const SetupText setup(text);
    const Result<LabRules, SetupProblem> rules = compileSetup(setup, QFileInfo(document().path()).path());
    m_rules = rules ? std::optional(*rules) : std::nullopt;
    m_problem = rules ? std::nullopt : std::optional(rules.error());
    banner().hide();
    m_editor->load(text, m_problem);
    // The forms have keys, and no lines.
    if (!m_problem || m_problem->key.isEmpty())
        m_note->showText(m_problem ? describeProblem(*m_problem) : QString());
    else if (const QString &message = m_problem->diagnostic.message; message.contains(m_problem->key))
        m_note->showText(capitalized(message));
    else
        m_note->showText(u"%1: %2"_s.arg(capitalized(m_problem->key), message));
    m_restart->setVisible(isRunning() && rules && valuesForWholeLab(setup) != m_startedKeys);
    if (!isRunning()) {
        showState(false);
    } else if (rules) {
        m_started.routes = rules->routes;
        m_server.setRules(m_started);
    }
}

QMenu *LabPage::makeMenu()
{
    auto *menu = new QMenu(this);
    for (const Scenario &sample : sampleSetups()) {
        menu->addAction(sample.title, this, [this, text = sample.text] {
            document().replaceText({text});
            banner().showMessage(tr("That has replaced the set-up. Undo (Ctrl+Z) brings it back."),
                                 Tone::Neutral, {});
        });
    }
    menu->addSeparator();
    menu->addAction(tr("Save a copy in the workspace…"), this,
                    [this] { emit saveAsWanted(document().file().text); });
    menu->addAction(tr("Export the audit as JSON…"), this, [this] {
        chooseFileToSave(this, tr("Export the audit"), u"audit.json"_s,
                         [this](const QString &path) { exportAudit(path); });
    });
    return menu;
}

void LabPage::stop()
{
    m_server.stop();
    m_restart->hide();
    showState(false);
    emit runningChanged();
}

void LabPage::showState(bool isDown)
{
    using State = LabBar::State;
    if (!isRunning())
        m_url = m_rules && m_rules->port != 0 ? QUrl(u"http://127.0.0.1:%1"_s.arg(m_rules->port)) : QUrl();
    const State running = isDown ? State::Down : State::Up;
    m_bar->setState(isRunning() ? running : State::Stopped, m_url);
    m_invitation->setText(isRunning() ? tr("Waiting for a client. Point your program at the URL above, or "
                                           "try:\n\ncurl --retry 5 --retry-all-errors %1/orders")
                                            .arg(m_url.toString())
                                      : tr("The lab is an API that fails on purpose.\n\nStart it, and point "
                                           "any program at its URL. Each call is drawn here,\n"
                                           "with the backoff that it used and what it did wrong."));
}

void LabPage::showProblem()
{
    m_editor->showProblem();
    showError(tr("The lab did not start. %1").arg(m_note->text()));
}

void LabPage::showAudit()
{
    const LabTotals &totals = audit().totals();
    m_bar->setSummary(totals.attempts + totals.rejected > 0 ? audit().summary() : QString());
    m_audit->setAudit(m_auditor.audit());
    m_results->setCurrentIndex(audit().calls().isEmpty() ? 0 : 1);
}

void LabPage::exportAudit(const QString &path)
{
    const auto write = [path, audit = m_auditor.audit()] {
        return writeFile(path, [&audit](QIODevice &file) { return writeAuditJson(file, *audit); });
    };
    runOffThread(this, write, [this](const std::optional<QString> &problem) {
        if (problem)
            showError(capitalized(*problem));
    });
}

} // namespace redial::ui
