#include "ui/requests/request_page.h"

#include "core/retry/critique.h"
#include "ui/documents/request_operations.h"
#include "ui/pages/request_variables.h"
#include "ui/policy/policy_editor.h"
#include "ui/requests/code_panel.h"
#include "ui/requests/composer.h"
#include "ui/requests/curl_paste.h"
#include "ui/requests/retry_panel.h"
#include "ui/results/run_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/document_undo.h"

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
    connectRuns();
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
                return std::unexpected(SendProblem{.diagnostic = {tr("There is no request yet")}});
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
    hideProblem();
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
    connect(&m_retry->editor(), &PolicyEditor::changed, this, [this] {
        if (const std::optional<Policy> &policy = m_retry->editor().policy())
            m_runView->setIdlePolicy(*policy);
        showCaution();
    });
    connect(m_retry, &RetryPanel::compareWanted, this,
            [this](const QString &policy) { emit compareWanted(policy, m_form.method.trimmed().toUpper()); });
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

void RequestPage::hideProblem()
{
    if (std::exchange(m_showsProblem, false))
        banner().hide();
}

void RequestPage::store()
{
    hideProblem();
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

} // namespace redial::ui
