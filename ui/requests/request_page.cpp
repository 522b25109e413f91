#include "ui/requests/request_page.h"

#include "core/base/off_thread.h"
#include "core/checks/capture.h"
#include "core/retry/critique.h"
#include "ui/checks/value_checks.h"
#include "ui/documents/request_operations.h"
#include "ui/models/attempt_masking.h"
#include "ui/pages/request_variables.h"
#include "ui/policy/policy_editor.h"
#include "ui/requests/code_panel.h"
#include "ui/requests/composer.h"
#include "ui/requests/curl_paste.h"
#include "ui/requests/retry_panel.h"
#include "ui/results/run_view.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/document_undo.h"

#include <QMenu>
#include <QStackedWidget>

namespace redial::ui {

RequestPage::RequestPage(Workspace &workspace, SharedDocument document, const Actions &actions)
    : DocumentPage(workspace, std::move(document)), m_urlBar(new UrlBar(m_form, variables(), actions)),
      m_composer(new Composer(Composer::Subject::Request, m_form, this->document(), variables())),
      m_retry(new RetryPanel(m_form.settings.retry, workspace, variables())), m_runView(new RunView),
      m_outputs(new QStackedWidget)
{
    m_outputs->addWidget(m_runView);
    m_composer->addSourcePage();
    m_runView->setObjectName("outputs");
    // The sizes are for a window of 1280 by 720.
    QSplitter *inputs = makeKeptSplitter("inputs", Qt::Vertical, m_composer, m_retry, {190, 390});
    QSplitter *columns = makeKeptSplitter("columns", Qt::Horizontal, inputs, m_outputs, {430, 650});
    columns->setStretchFactor(1, 1);
    arrange(m_urlBar, columns);
    leaveUndoToWindow(*m_urlBar);
    leaveUndoToWindow(*inputs);
    connectParts();
}

Place RequestPage::place() const
{
    return {&workspace(), m_request < 0 ? Place::Kind::File : Place::Kind::Request, document().path(),
            m_request};
}

void RequestPage::showRequest(qsizetype request)
{
    const RequestId id = document().ids().at(request);
    if (id == m_id && id != RequestId::None)
        return;
    m_id = id;
    banner().hide();
    m_urlBar->setDetourShown(false);
    load();
    showRun();
    m_composer->showLikelyPage();
    makeRoom();
}

RunController &RequestPage::controller() const
{
    return m_runView->controller();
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

void RequestPage::focusUrl()
{
    m_urlBar->focusUrl();
}

void RequestPage::focusUrlEnd()
{
    m_urlBar->focusProblem(SendProblem::Part::Url, {});
}

void RequestPage::showSource()
{
    m_composer->showSource();
}

void RequestPage::toggleCode()
{
    if (!m_code) {
        m_code = new CodePanel([this]() -> Result<CodeRequest, SendProblem> {
            if (m_request < 0)
                return SendProblem{.diagnostic = {tr("There is no request yet")}};
            return CodeRequest::of(workspace().session(), document().source(), m_request, workspace().root());
        });
        m_outputs->addWidget(m_code);
        connect(m_code, &CodePanel::closeWanted, this, &RequestPage::toggleCode);
        connect(this, &RequestPage::stateChanged, m_code, &CodePanel::refresh);
        connect(&document(), &Document::edited, m_code, &CodePanel::refresh);
        connect(&workspace(), &Workspace::contextChanged, m_code, &CodePanel::refresh);
    }
    m_outputs->setCurrentIndex(1 - m_outputs->currentIndex());
}

void RequestPage::paste(const QString &script)
{
    constexpr qsizetype MostShown = 6;
    Result<QStringList> lines = pasteCurl(script, workspace(), document(), m_request);
    if (!lines)
        return showError(tr("The command was not pasted: %1").arg(lines.error().message));
    m_composer->showLikelyPage();
    if (lines->size() > MostShown)
        *lines = lines->first(MostShown - 1)
                 << tr("File > Import from the clipboard lists %1 more.").arg(lines->size() - MostShown + 1);
    if (lines->isEmpty())
        banner().hide();
    else
        banner().showMessage(lines->join(u'\n'), Tone::Neutral, {});
}

void RequestPage::setPolicy(const QString &text)
{
    // A key is what makes this request safe to repeat, whatever the backoff.
    const std::optional<Policy> &before = m_retry->editor().policy();
    m_retry->editor().setText(
        before && before->addsIdempotencyKey ? withPolicyKey(text, u"idempotency-key", u"auto"_s) : text);
    makeRoom();
}

void RequestPage::load()
{
    const qsizetype count = document().file().requests.size();
    const qsizetype found = document().ids().indexOf(m_id);
    m_request = found >= 0 ? found : std::min(std::max<qsizetype>(m_request, 0), count - 1);
    m_id = document().ids().at(m_request);
    m_form = m_request < 0 ? RequestForm() : document().form(m_request);
    variables().setRequest(m_request);
    showInheritance();
    m_urlBar->load();
    m_composer->load(m_request);
    m_retry->load();
    if (found < 0)
        showRun();
    emit stateChanged();
}

void RequestPage::showInheritance()
{
    const PageInheritance inherited = inheritance(Levels::All);
    m_composer->setInheritance(inherited);
    m_retry->setInheritance(inherited);
    m_urlBar->setInheritedScript(inherited.settings.script);
    m_inheritedHeaders = inherited.headers;
    showCaution();
}

void RequestPage::connectParts()
{
    connect(m_urlBar, &UrlBar::urlEdited, this, [this] {
        m_composer->followUrl();
        workspace().session().client().warmUp(QUrl(m_form.url.section(u'/', 0, 1) + u'/'));
    });
    connect(m_urlBar, &UrlBar::edited, this, &RequestPage::store);
    connect(m_urlBar, &UrlBar::curlPasted, this, &RequestPage::paste);
    connect(m_retry, &RetryPanel::edited, this, &RequestPage::store);
    connect(m_composer, &Composer::edited, this, &RequestPage::store);
    connect(m_composer, &Composer::pollAdded, this, [this] {
        // The default policy would give up after four tries.
        if (m_form.settings.retry.isEmpty() && !inheritance(Levels::All).retry)
            m_retry->editor().setText(u"scheduled every=1s for=30s"_s);
    });
    connect(m_composer, &Composer::edited, m_urlBar, &UrlBar::load);
    connect(m_composer, &Composer::requestEntered, this, &RequestPage::showRequest);
    connect(m_composer, &Composer::failed, this, &RequestPage::showError);
    connect(m_composer, &Composer::currentChanged, this, &RequestPage::makeRoom);
    connect(&workspace(), &Workspace::choicesChanged, &banner(), &Banner::hide);
    connect(&workspace().session(), &Session::relayed, this, [this](const Run &run, qint64 writes) {
        if (writes > 0 && controller().record() == &run.record())
            banner().showMessage(
                tr("The lab forwarded %1 to the real server.").arg(counted(writes, u"write")),
                writes > 1 ? Tone::Warning : Tone::Neutral, {});
    });
    connect(&workspace().session(), &Session::applied, this, &RequestPage::showEffects);
    connect(&m_retry->editor(), &PolicyEditor::changed, this, [this] {
        if (const std::optional<Policy> &policy = m_retry->editor().policy())
            m_runView->setIdlePolicy(*policy);
        showCaution();
    });
    connect(m_retry, &RetryPanel::compareWanted, this,
            [this](const QString &policy) { emit compareWanted(policy, m_form.method.trimmed().toUpper()); });

    connect(&controller(), &RunController::replaced, this, &RequestPage::followRun);
    connect(&controller(), &RunController::advanced, this, &RequestPage::followRun);
    connect(m_runView, &RunView::remedyChosen, this, &RequestPage::applyRemedy);
    connect(m_runView, &RunView::failed, this, &RequestPage::showError);
    connect(m_runView, &RunView::valueMenuOpening, this, [this](QMenu *menu, const JsonSpot &spot) {
        for (const OfferedCheck &offer : checksOfferedFor(spot, secretsOfRun()))
            menu->addAction(offer.title, this, [this, offer] { addCheck(offer.line); });
    });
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
        [this, environment = sent->environment](const std::shared_ptr<const CapturedValue> &value) {
            if (!value || environment != workspace().environment())
                return;
            workspace().session().capture(value);
            controller().addSecrets(workspace().session().capturedSecrets());
            emit workspace().contextChanged();
            banner().showMessage(
                tr("{{%1}} has this value now, and gets a new one on each Send.").arg(value->name),
                Tone::Neutral, {});
        });
}

void RequestPage::makeRoom()
{
    // A policy that is only inherited says enough in its heading.
    if (m_composer->showsSource() || (m_composer->showsLongPart() && m_form.settings.retry.isEmpty())) {
        m_foldedForRoom |= !m_retry->isFolded();
        m_retry->setFolded(true);
    } else if (std::exchange(m_foldedForRoom, false)) {
        m_retry->setFolded(false);
    }
}

void RequestPage::store()
{
    if (std::exchange(m_showsProblem, false))
        banner().hide();
    write([this] {
        // The first thing typed into the form of an empty file makes its request.
        if (m_request < 0) {
            addRequest(document(), 0, {blankRequestText()});
            m_request = 0;
            m_id = document().ids().at(0);
            variables().setRequest(0);
            emit stateChanged();
        }
        document().setForm(m_request, m_form);
    });
    showCaution();
}

void RequestPage::showCaution()
{
    QList<Field> headers = m_form.headers;
    for (const Inherited<Field> &header : std::as_const(m_inheritedHeaders))
        headers.append(header.value);
    Request request{m_form.method.trimmed().toUpper().toLatin1()};
    for (const Field &header : std::as_const(headers)) {
        if (header.enabled)
            request.headers.append(header.name.trimmed().toLatin1(), header.value.toUtf8());
    }
    const std::optional<Policy> &policy = m_retry->editor().policy();
    if (!policy || request.method.isEmpty() || !repeatsUnsafely(*policy, request))
        return m_urlBar->setCaution({});
    m_urlBar->setCaution(tr("%1 repeats this %2 even if the server may have applied it")
                             .arg(policy->preset.isEmpty() ? tr("The policy") : policy->preset,
                                  excerpt(QString::fromLatin1(request.method), 20)));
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
