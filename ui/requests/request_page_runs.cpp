// The half of the page that sends, and follows what comes of it. request_page.cpp has the form.

#include "core/base/off_thread.h"
#include "core/checks/capture.h"
#include "ui/checks/value_checks.h"
#include "ui/models/attempt_masking.h"
#include "ui/policy/policy_editor.h"
#include "ui/requests/composer.h"
#include "ui/requests/request_page.h"
#include "ui/requests/retry_panel.h"
#include "ui/results/run_view.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/banner.h"

#include <QMenu>
#include <QStackedWidget>

namespace redial::ui {

void RequestPage::connectRuns()
{
    connect(&workspace().session(), &Session::relayed, this, [this](const Run &run, qint64 writes) {
        if (writes > 0 && controller().record() == &run.record())
            banner().showMessage(
                tr("The lab forwarded %1 to the real server.").arg(counted(writes, u"write")),
                writes > 1 ? Tone::Warning : Tone::Neutral, {});
    });
    connect(&workspace().session(), &Session::applied, this, &RequestPage::showEffects);

    connect(&controller(), &RunController::replaced, this, &RequestPage::followRun);
    connect(&controller(), &RunController::advanced, this, &RequestPage::followRun);
    connect(m_runView, &RunView::remedyChosen, this, &RequestPage::applyRemedy);
    connect(m_runView, &RunView::failed, this, &RequestPage::showError);
    connect(m_runView, &RunView::valueMenuOpening, this, [this](QMenu *menu, const JsonSpot &spot) {
        for (const OfferedCheck &offer : checksOfferedFor(spot, secretsOfRun()))
            menu->addAction(offer.title, this, [this, offer] { addCheck(offer.line); });
    });
}

void RequestPage::send(Session::Way way, const QMap<QString, QString> &answers)
{
    if (m_request < 0 || controller().isRunning())
        return;
    banner().hide();
    if (way == Session::Way::ThroughLab)
        m_urlBar->setDetourShown(true);
    // An editor that writes in place may have changed an environment unnoticed.
    workspace().session().forgetFiles();
    const Result<PreparedRequest, SendProblem> prepared =
        workspace().session().prepare(document().source(), m_request, answers, way);
    if (prepared)
        start(*prepared);
    else if (prepared.error().need == SendProblem::Need::Answers && answers.isEmpty())
        askForPrompts(way);
    else if (prepared.error().need == SendProblem::Need::Trust)
        emit trustNeeded(prepared.error().diagnostic.message, way);
    else
        showProblem(prepared.error());
}

void RequestPage::abandonRuns()
{
    for (const Sent &sent : QList(m_sent))
        sent.run->abandon();
}

void RequestPage::showEffects(const Run &run, qint64 effects)
{
    if (effects == 0 || controller().record() != &run.record()
        || run.record().attempts().back().outcome.repeatability == Repeatability::Idempotent)
        return;
    banner().showMessage(
        effects == 1 ? tr("The built-in server applied this write once, in %1.")
                           .arg(counted(run.record().attemptCount(), u"attempt"))
                     : tr("The built-in server applied this write %1 times.").arg(groupedNumber(effects)),
        effects == 1 ? Tone::Neutral : Tone::Warning, {});
}

Secrets RequestPage::secretsOfRun() const
{
    Secrets secrets = controller().secrets();
    if (const RunRecord *record = controller().record())
        secrets.add(secretsInAttempt(record->attempts().back()));
    return secrets;
}

void RequestPage::addCheck(const CheckLine &line)
{
    if (!m_form.checks.contains(line))
        m_form.checks.append(line);
    store();
    m_composer->load(m_request);
    m_composer->showPart(SendProblem::Part::Checks);
    if (const Result<Capture> capture = Capture::parse(line.text);
        capture && line.kind == CheckLine::Kind::Capture)
        captureFromLastRun(*capture);
}

/// So that a login or a write need not be sent again for it.
void RequestPage::captureFromLastRun(const Capture &capture)
{
    const auto sent = std::ranges::find(m_sent, m_id, &Sent::request);
    if (sent == m_sent.end() || !sent->run->isFinished() || !sent->run->record().response())
        return;
    runOffThread(
        this,
        [capture, response = *sent->run->record().response()] {
            return evaluateChecks({capture.asCheck()}, {response}).results.value(0).captured;
        },
        [this, id = m_id,
         environment = sent->environment](const std::shared_ptr<const CapturedValue> &value) {
            if (!value || environment != workspace().environment())
                return;
            workspace().session().capture(value);
            if (const auto kept = std::ranges::find(m_sent, id, &Sent::request); kept != m_sent.end())
                kept->secrets.add(workspace().session().capturedSecrets());
            controller().addSecrets(workspace().session().capturedSecrets());
            emit workspace().contextChanged();
            banner().showMessage(
                tr("{{%1}} has this value now, and gets a new one on each Send.").arg(value->name),
                Tone::Neutral, {});
        });
}

void RequestPage::showRun()
{
    const auto sent = std::ranges::find(m_sent, m_id, &Sent::request);
    if (sent != m_sent.end())
        controller().follow(sent->run, sent->secrets);
    else if (controller().isLive())
        controller().follow(nullptr);
}

void RequestPage::followRun()
{
    const bool running = controller().isRunning();
    const RunRecord *record = controller().record();
    const AttemptDetails *last = record && !running ? record->attempts().back().details.get() : nullptr;
    if (!running || !m_wasRunning) {
        QList<CheckResult> results = last ? last->checks : QList<CheckResult>();
        const Secrets secrets = results.isEmpty() ? Secrets() : secretsOfRun();
        for (CheckResult &result : results)
            result.actual = secrets.masked(result.actual);
        m_composer->setCheckResults(results);
    }
    if (std::exchange(m_wasRunning, running) != running) {
        m_urlBar->setRunning(running);
        emit stateChanged();
    }
}

void RequestPage::start(const PreparedRequest &prepared)
{
    constexpr qsizetype MostKept = 20;
    m_sent.removeIf([this](const Sent &sent) { return sent.request == m_id; });
    const auto oldest = std::ranges::find_if(m_sent, [](const Sent &sent) { return sent.run->isFinished(); });
    if (m_sent.size() >= MostKept && oldest != m_sent.end())
        m_sent.erase(oldest);

    m_outputs->setCurrentWidget(m_runView);
    const std::shared_ptr<Run> run = workspace().session().send(prepared);
    m_sent.append({m_id, run, prepared.secrets, workspace().environment()});
    // Ahead of the views, which must know that a value that it has just captured is secret.
    connect(run.get(), &Run::finished, this,
            [this, id = m_id, item = BatchItem{prepared.source, prepared.index},
             environment = workspace().environment()](const RunRecord &record) {
                const auto sent = std::ranges::find(m_sent, id, &Sent::request);
                if (sent == m_sent.end())
                    return;
                sent->secrets.add(workspace().session().capturedSecrets());
                if (id == m_id)
                    controller().addSecrets(sent->secrets);
                emit runFinished(item, environment, record, sent->secrets);
                emit workspace().contextChanged();
            });
    showRun();

    QStringList warnings;
    for (const LineNote &warning : prepared.warnings.mid(0, 3))
        warnings.append(tr("Line %1: %2").arg(QString::number(warning.line), warning.message));
    if (!warnings.isEmpty())
        banner().showMessage(warnings.join(u'\n'), Tone::Warning, {});
}

void RequestPage::askForPrompts(Session::Way way)
{
    const QList<Prompt> prompts = document().file().requests[m_request].prompts;
    QList<Question> questions;
    for (const Prompt &prompt : prompts) {
        const QString label = prompt.description.isEmpty() ? prompt.name : prompt.description;
        questions.append({label, {}, soundsSecret(prompt.name)});
    }
    askFor(this, tr("This request asks for"), tr("Send"), questions,
           [this, prompts, way, id = m_id](const QStringList &given) {
               // The file may have been reloaded under the dialog.
               if (id != m_id)
                   return tr("That request is no longer in its file");
               QMap<QString, QString> answers;
               for (qsizetype index = 0; index < prompts.size(); ++index)
                   answers.insert(prompts[index].name, given[index]);
               send(way, answers);
               return QString();
           });
}

void RequestPage::showProblem(const SendProblem &problem)
{
    using Part = SendProblem::Part;
    const Diagnostic &diagnostic = problem.diagnostic;
    const bool isHere = problem.file == document().path();
    QList<Banner::Choice> choices;
    if (isHere && m_composer->showsSource()) {
        m_composer->showLine(problem.line);
    } else if (isHere) {
        if (problem.part == Part::File)
            choices.append(
                {tr("Show that line"), [this, line = problem.line] { m_composer->showLine(line); }});
        m_composer->showPart(problem.part);
        if (problem.part == Part::Policy) {
            m_retry->setFolded(false);
            m_retry->editor().focusProblem(diagnostic);
        }
        m_urlBar->focusProblem(problem.part, diagnostic);
    }
    const QString file = workspace().shortPath(problem.file);
    const QString where =
        problem.line > 0 ? tr("%1, line %2").arg(file, QString::number(problem.line)) : file;
    m_showsProblem = true;
    banner().showMessage(tr("Nothing was sent. %1 (%2)").arg(diagnostic.message, where), Tone::Error,
                         choices);
}

void RequestPage::applyRemedy(Remedy remedy)
{
    if (remedy == Remedy::RetryAnyway) {
        m_runView->acknowledge({});
        controller().retryAnyway();
        return;
    }
    const PolicyChange change = changeFor(remedy, *controller().record());
    // To send now could apply a write a second time, so that is left to the user.
    PolicyEditor &policy = m_retry->editor();
    policy.setText(withPolicyKey(policy.text(), change.key, change.value));
    const QString caution =
        change.key == u"idempotency-key"
            ? tr(" The request just sent had no key, so check whether it was applied before you send again.")
            : QString();
    m_runView->acknowledge(tr("The policy now has %1=%2, for the next Send.").arg(change.key, change.value)
                           + caution);
}

} // namespace redial::ui
