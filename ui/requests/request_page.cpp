#include "ui/requests/request_page.h"

#include "core/httpfile/parameters.h"
#include "ui/policy/policy_editor.h"
#include "ui/requests/composer.h"
#include "ui/requests/earlier_drafts_menu.h"
#include "ui/requests/url_bar.h"
#include "ui/results/run_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace redial::ui {
namespace {

/// The sizes are for a window of 1280 by 720. The name is the key under which the window stores them.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                        const QList<int> &sizes)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

RequestPage::RequestPage()
    : m_run(new RunView), m_requestMenu(new QMenu(tr("&Request"), this)),
      m_scenarioMenu(new QMenu(tr("&Scenarios"), this))
{
    createActions();
    createLayout();
    connectParts();
    updateActions();
}

RequestPage::~RequestPage()
{
    // A run must not outlive its client.
    qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

Draft RequestPage::draft() const
{
    Draft draft{.policy = m_policy->text()};
    m_urlBar->store(draft);
    m_composer->store(draft);
    return draft;
}

void RequestPage::setDraft(const Draft &draft)
{
    m_urlBar->load(draft);
    m_composer->load(draft);
    m_policy->setText(draft.policy);
    m_urlBar->focusUrl(Diagnostic());
}

void RequestPage::showError(const QString &message)
{
    m_banner->showMessage(message);
}

QMenu *RequestPage::exportMenu() const
{
    return m_run->exportMenu();
}

void RequestPage::createActions()
{
    QMenu &menu = *m_requestMenu;
    m_send = menu.addAction(tr("&Send"), this, &RequestPage::send);
    m_send->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    m_send->setAutoRepeat(false);
    m_cancel = menu.addAction(tr("&Cancel"), Qt::Key_Escape, &controller(), &RunController::cancel);
    m_run->retryNowAction()->setShortcut(Qt::CTRL | Qt::Key_R);
    menu.addAction(m_run->retryNowAction());
    menu.addSeparator();
    menu.addAction(tr("Go to the &URL"), Qt::CTRL | Qt::Key_L, this, [this] { m_urlBar->focusUrl(); });
    menu.addAction(tr("&Find in the body"), QKeySequence::Find, this, [this] { m_run->openFind(); });
    menu.addSeparator();
    menu.addAction(tr("&New request"), QKeySequence::New, this,
                   [this] { replaceDraft({.policy = policyText(Policy()), .script = "200"}); });

    for (const Scenario &scenario : scenarios())
        m_scenarioMenu->addAction(scenario.title, this,
                                  [this, next = scenario.draft] { replaceDraft(next); });
    m_scenarioMenu->addSeparator();
    m_earlier = new EarlierDraftsMenu(this);
    connect(m_earlier, &EarlierDraftsMenu::chosen, this, [this](const Draft &own) {
        replaceDraft(own);
        m_untouched.reset();
    });
    menu.addMenu(m_earlier);
    m_scenarioMenu->addMenu(m_earlier);
}

void RequestPage::createLayout()
{
    m_urlBar = new UrlBar(m_send, m_cancel, m_scenarioMenu);
    m_banner = new Banner;
    m_composer = new Composer;
    m_policy = new PolicyEditor;

    QWidget *strategy = makeScrollable(m_policy);
    strategy->setMinimumWidth(m_policy->minimumSizeHint().width() + space::Medium);
    QSplitter *inputs = makeSplitter("inputs", Qt::Vertical, m_composer, strategy, {195, 420});
    m_run->setObjectName("outputs");
    QSplitter *columns = makeSplitter("columns", Qt::Horizontal, inputs, m_run, {440, 840});
    columns->setStretchFactor(1, 1);
    useSurface(*columns);

    QVBoxLayout *page = makeColumn({m_urlBar, m_banner, makeRule(), columns});
    page->setStretchFactor(columns, 1);
    setLayout(page);
}

void RequestPage::connectParts()
{
    connect(m_urlBar, &UrlBar::urlEdited, this, [this] { m_composer->followUrl(m_urlBar->url()); });
    connect(m_composer, &Composer::parametersEdited, this,
            [this] { m_urlBar->setUrl(withParameters(m_urlBar->url(), m_composer->parameters())); });
    connect(m_urlBar, &UrlBar::changed, this, [this] { m_client.warmUp(QUrl(m_urlBar->url())); });
    connect(m_policy, &PolicyEditor::changed, this, [this] {
        if (const std::optional<Policy> &policy = m_policy->policy())
            m_run->setIdlePolicy(*policy);
    });
    connect(m_urlBar, &UrlBar::changed, this, &RequestPage::draftChanged);
    connect(m_composer, &Composer::changed, this, &RequestPage::draftChanged);
    connect(m_policy, &PolicyEditor::changed, this, &RequestPage::draftChanged);

    connect(&controller(), &RunController::replaced, this, &RequestPage::updateActions);
    connect(&controller(), &RunController::advanced, this, &RequestPage::updateActions);
    connect(m_run, &RunView::remedyChosen, this, &RequestPage::applyRemedy);
    connect(m_composer, &Composer::failed, this, &RequestPage::showError);
    connect(m_run, &RunView::failed, this, &RequestPage::showError);
}

void RequestPage::updateActions()
{
    const bool running = controller().isRunning();
    if (m_send->isEnabled() == running)
        m_urlBar->setRunning(running);
    m_send->setEnabled(!running);
    m_cancel->setEnabled(running);
}

void RequestPage::replaceDraft(const Draft &next)
{
    if (const Draft current = draft(); current != m_untouched)
        m_earlier->remember(current);
    if (!controller().isRunning())
        controller().follow(nullptr);
    m_banner->hide();
    setDraft(next);
    m_untouched = draft();
}

void RequestPage::send()
{
    m_banner->hide();
    if (const std::optional<DraftProblem> problem = start(draft()))
        showProblem(*problem);
}

std::optional<DraftProblem> RequestPage::start(const Draft &draft)
{
    using Place = DraftProblem::Place;
    RequestSpec spec = draft.request;
    FaultScript script;
    if (usesBuiltInServer(spec.url)) {
        const Result<FaultScript> parsed = FaultScript::parse(draft.script, FaultScript::Use::Server);
        if (!parsed)
            return DraftProblem{Place::Script, parsed.error()};
        const Result<QUrl> server = m_server.listen();
        if (!server)
            return DraftProblem{Place::Request, server.error()};
        script = *parsed;
        spec.url = server->toString() + spec.url.trimmed().mid(BuiltInServer.size());
    }
    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request)
        return DraftProblem{Place::Request, request.error().diagnostic, request.error().part};
    const Result<Policy> policy = parsePolicy(draft.policy);
    if (!policy)
        return DraftProblem{Place::Policy, policy.error()};

    controller().follow(nullptr);
    m_server.play(script);
    controller().follow(std::shared_ptr<Run>(m_client.send(*request, *policy)));
    return std::nullopt;
}

RunController &RequestPage::controller() const
{
    return m_run->controller();
}

void RequestPage::showProblem(const DraftProblem &problem)
{
    const Diagnostic &diagnostic = problem.diagnostic;
    QString place;
    if (problem.place == DraftProblem::Place::Policy) {
        place = tr("Policy, column %1: ").arg(diagnostic.offset + 1);
        m_policy->focusProblem(diagnostic);
    } else if (problem.place == DraftProblem::Place::Script) {
        place = tr("Script, column %1: ").arg(diagnostic.offset + 1);
        m_urlBar->focusScript(diagnostic);
    } else if (problem.part == RequestPart::Url) {
        m_urlBar->focusUrl(diagnostic);
    } else if (problem.part == RequestPart::Method) {
        m_urlBar->focusMethod();
    } else {
        m_composer->showPart(problem.part);
    }
    showError(tr("Nothing was sent. %1%2").arg(place, diagnostic.message));
}

void RequestPage::applyRemedy(Remedy remedy)
{
    if (remedy == Remedy::RetryAnyway) {
        m_run->acknowledge({});
        controller().retryAnyway();
        return;
    }
    const PolicyChange change = changeFor(remedy, *controller().record());
    // To send now could apply a write a second time, so that is left to the user.
    m_policy->setText(withPolicyKey(m_policy->text(), change.key, change.value));
    m_run->acknowledge(tr("The policy now has %1=%2, for the next Send.").arg(change.key, change.value));
}

} // namespace redial::ui
