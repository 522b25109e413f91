#include "ui/requests/composer.h"

#include "core/httpfile/parameters.h"
#include "ui/auth/auth_editor.h"
#include "ui/checks/checks_editor.h"
#include "ui/requests/body_editor.h"
#include "ui/requests/options_editor.h"
#include "ui/requests/source_pane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

namespace redial::ui {

using Part = SendProblem::Part;

static_assert(int{FieldModel::SecretRole} == FormTable::SecretRole);

Composer::Composer(Subject subject, RequestForm &form, Document &document, VariableSource &variables)
    : TabPanel(tr("Parts of the request")), m_form(form), m_document(document), m_variables(variables),
      m_parameters(new FieldModel(this)), m_headers(new FieldModel(this)), m_inheritedHeaders(makeCaption({}))
{
    const bool whole = subject == Subject::Request;
    m_inheritedHeaders->setAccessibleName(tr("Inherited headers"));
    m_inheritedHeaders->setWordWrap(true);
    m_inheritedHeaders->setContentsMargins(space::Small, space::Tight, space::Small, space::Tight);
    if (whole)
        m_pages[Part::Url] = addFieldPage(tr("Params"), tr("Query parameters"), m_parameters);
    m_pages[Part::Headers] =
        addFieldPage(tr("Headers"), tr("Request headers"), m_headers, m_inheritedHeaders);
    if (whole)
        m_pages[Part::Body] = addLazyPage(tr("Body"), [this] { return makeBody(); });
    m_pages[Part::Auth] = addLazyPage(tr("Auth"), [this] { return makeAuth(); });
    if (whole)
        m_pages[Part::Checks] = addLazyPage(tr("Checks"), [this] { return makeChecks(); });
    m_pages[Part::Options] = addLazyPage(tr("Options"), [this] { return makeOptions(); });

    connect(m_parameters, &FieldModel::edited, this, [this] {
        m_form.parameters = m_parameters->fields();
        m_form.url = withParameters(m_form.url, m_form.parameters);
        emit edited();
    });
    connect(m_headers, &FieldModel::edited, this, [this] {
        m_form.headers = m_headers->fields();
        showInheritance();
        emit edited();
    });
    connect(this, &Composer::edited, this, &Composer::updateTitles);
}

void Composer::load(qsizetype request)
{
    m_request = request;
    m_parameters->setFields(m_form.parameters);
    m_headers->setFields(m_form.headers);
    if (m_body)
        m_body->setBody(m_form.body);
    if (m_auth)
        m_auth->setAuth(m_form.settings.auth);
    if (m_checks)
        m_checks->setChecks(m_form.checks);
    if (m_source)
        m_source->setRequest(request);
    showInheritance();
    updateTitles();
}

void Composer::setInheritance(const PageInheritance &inheritance)
{
    m_inheritance = inheritance;
    showInheritance();
    updateTitles();
}

void Composer::followUrl()
{
    m_form.parameters = parametersOf(m_form.url, m_form.parameters);
    m_parameters->setFields(m_form.parameters);
    updateTitles();
}

void Composer::setCheckResults(const QList<CheckResult> &results)
{
    m_results = results;
    if (m_checks)
        m_checks->setResults(results);
}

QWidget *Composer::addFieldPage(const QString &title, const QString &name, FieldModel *model, QWidget *footer)
{
    auto *table = new FormTable(name, model);
    table->setColumnHidden(FieldModel::IsFile, true);
    table->setVariables(&m_variables);
    QWidget *page = wrap(makeColumn({table}), {space::Small, 0, space::Small, 0});
    if (footer)
        page->layout()->addWidget(footer);
    addPage(title, page);
    return page;
}

void Composer::addSourcePage()
{
    m_sourcePage = addLazyPage(tr("Source"), [this] {
        m_source = new SourcePane(m_document, m_variables);
        connect(m_source, &SourcePane::requestEntered, this, &Composer::requestEntered);
        return m_source;
    });
    connect(this, &TabPanel::currentChanged, this, [this] {
        if (showsSource())
            m_source->setRequest(m_request);
    });
}

void Composer::showPart(Part part)
{
    if (QWidget *page = m_pages.value(part))
        showPage(page);
}

void Composer::showLine(int line)
{
    showSource();
    m_source->showLine(line);
}

void Composer::showSource()
{
    showPage(m_sourcePage);
    m_source->setFocus();
}

void Composer::showLikelyPage()
{
    if (currentPage() == m_pages[Part::Url] || currentPage() == m_pages[Part::Body])
        showPage(m_pages[m_form.body.kind == BodyKind::None ? Part::Url : Part::Body]);
}

QWidget *Composer::makeBody()
{
    m_body = new BodyEditor(m_variables);
    m_body->setBody(m_form.body);
    connect(m_body, &BodyEditor::failed, this, &Composer::failed);
    connect(m_body, &BodyEditor::changed, this, [this] {
        m_form.body = m_body->body();
        emit edited();
    });
    return m_body;
}

QWidget *Composer::makeAuth()
{
    m_auth = new AuthEditor;
    m_auth->setVariables(&m_variables);
    m_auth->setAuth(m_form.settings.auth);
    showInheritance();
    connect(m_auth, &AuthEditor::changed, this, [this] {
        m_form.settings.auth = m_auth->auth();
        emit edited();
    });
    return m_auth;
}

QWidget *Composer::makeChecks()
{
    m_checks = new ChecksEditor;
    m_checks->setVariables(&m_variables);
    m_checks->setChecks(m_form.checks);
    m_checks->setResults(m_results);
    connect(m_checks, &ChecksEditor::pollAdded, this, &Composer::pollAdded);
    connect(m_checks, &ChecksEditor::changed, this, [this] {
        m_form.checks = m_checks->checks();
        emit edited();
    });
    return m_checks;
}

QWidget *Composer::makeOptions()
{
    m_options = new OptionsEditor(m_form.settings, m_variables);
    showInheritance();
    connect(m_options, &OptionsEditor::edited, this, &Composer::edited);
    return makeScrollable(m_options);
}

void Composer::showInheritance()
{
    QStringList lines;
    for (const Inherited<Field> &header : std::as_const(m_inheritance.headers)) {
        const bool replaced = std::ranges::any_of(m_form.headers, [&header](const Field &own) {
            return own.enabled && sameWord(own.name.trimmed(), header.value.name);
        });
        const QString value = holdsCredential(header.value) ? Secrets::Mask.toString() : header.value.value;
        if (!replaced) {
            lines.append(tr("%1: %2  ·  from %3")
                             .arg(header.value.name, excerpt(value, 40), m_inheritance.origin(header.file)));
        }
    }
    m_inheritedHeaders->showText(lines.join(u'\n'));

    if (const std::optional<Inherited<AuthSpec>> &auth = m_inheritance.auth; m_auth) {
        m_auth->setInherited(
            auth ? tr("Uses %1, from %2.").arg(authTitle(auth->value.kind), m_inheritance.origin(auth->file))
                 : tr("No file or folder above sets any."));
    }
    if (m_options)
        m_options->load(m_inheritance);
}

void Composer::updateTitles()
{
    const auto remark = [this](Part part, const QString &text) {
        if (QWidget *page = m_pages.value(part))
            setRemark(page, text);
    };
    const auto count = [](qsizetype number) { return number == 0 ? QString() : QString::number(number); };
    const auto mark = [](bool used) { return used ? u"•"_s : QString(); };
    const Settings &own = m_form.settings;
    const Settings &inherited = m_inheritance.settings;
    remark(Part::Url, count(m_parameters->activeCount()));
    remark(Part::Headers, count(m_headers->activeCount()));
    remark(Part::Body, mark(m_form.body.kind != BodyKind::None));
    remark(Part::Auth, mark(own.auth.value_or(inherited.auth.value_or(AuthSpec())).kind != AuthKind::None));
    remark(Part::Checks, count(std::ranges::count(m_form.checks, true, &CheckLine::enabled)));
    remark(Part::Options,
           own.verifyTls.value_or(inherited.verifyTls.value_or(true)) ? QString() : tr("insecure"));
}

} // namespace redial::ui
