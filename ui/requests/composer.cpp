#include "ui/requests/composer.h"

#include "core/httpfile/parameters.h"
#include "ui/requests/body_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/path_field.h"

#include <QCheckBox>

namespace redial::ui {

Composer::Composer()
    : TabPanel(tr("Parts of the request")), m_parameters(new FieldModel(this)),
      m_headers(new FieldModel(this)), m_body(new BodyEditor),
      m_followRedirects(new QCheckBox(tr("Follow redirects"))),
      m_verifyTls(new QCheckBox(tr("Verify the server's certificate"))),
      m_authorities(
          new PathField(tr("CA certificates"), tr("CA certificates (PEM), in place of the system's"))),
      m_parametersPage(addFieldPage(tr("Params"), tr("Query parameters"), m_parameters)),
      m_headersPage(addFieldPage(tr("Headers"), tr("Request headers"), m_headers)),
      m_optionsPage(wrap(makeColumn({m_followRedirects, m_verifyTls, m_authorities, nullptr}, space::Small),
                         {space::Large, space::Medium, space::Large, space::Small}))
{
    addPage(tr("Body"), m_body);
    addPage(tr("Options"), m_optionsPage);

    connect(m_parameters, &FieldModel::edited, this, &Composer::parametersEdited);
    for (FieldModel *model : {m_parameters, m_headers})
        connect(model, &FieldModel::edited, this, &Composer::changed);
    for (QCheckBox *box : {m_followRedirects, m_verifyTls})
        connect(box, &QCheckBox::toggled, this, &Composer::changed);
    connect(m_body, &BodyEditor::changed, this, &Composer::changed);
    connect(m_body, &BodyEditor::failed, this, &Composer::failed);
    connect(m_authorities, &PathField::changed, this, &Composer::changed);
    connect(this, &Composer::changed, this, &Composer::updateTitles);
}

void Composer::load(const Draft &draft)
{
    const RequestSpec &request = draft.request;
    m_parameters->setFields(parametersOf(request.url, draft.parameters));
    m_headers->setFields(request.headers);
    m_body->setBody(request.body);
    m_followRedirects->setChecked(request.followRedirects);
    m_verifyTls->setChecked(request.verifyTls);
    m_authorities->setPath(request.authoritiesPath);
    showPage(request.body.kind == BodyKind::None ? m_parametersPage : m_body);
    updateTitles();
}

void Composer::store(Draft &draft) const
{
    RequestSpec &request = draft.request;
    draft.parameters = parameters();
    request.headers = m_headers->fields();
    request.body = m_body->body();
    request.followRedirects = m_followRedirects->isChecked();
    request.verifyTls = m_verifyTls->isChecked();
    request.authoritiesPath = m_authorities->path();
}

void Composer::followUrl(const QString &url)
{
    m_parameters->setFields(parametersOf(url, parameters()));
    updateTitles();
}

void Composer::showPart(RequestPart part)
{
    if (part == RequestPart::Headers)
        showPage(m_headersPage);
    else if (part == RequestPart::Body)
        showPage(m_body);
    else if (part == RequestPart::Tls)
        showPage(m_optionsPage);
}

QWidget *Composer::addFieldPage(const QString &title, const QString &name, FieldModel *model)
{
    auto *table = new FormTable(name, model);
    table->setColumnHidden(FieldModel::IsFile, true);
    QWidget *page = wrap(makeColumn({table}), {space::Small, 0, space::Small, 0});
    addPage(title, page);
    return page;
}

void Composer::updateTitles()
{
    const auto count = [](const FieldModel &model) {
        return model.activeCount() == 0 ? QString() : QString::number(model.activeCount());
    };
    setRemark(m_parametersPage, count(*m_parameters));
    setRemark(m_headersPage, count(*m_headers));
    setRemark(m_body, m_body->kind() == BodyKind::None ? QString() : m_body->kindTitle());
    setRemark(m_optionsPage, m_verifyTls->isChecked() ? QString() : tr("insecure"));
}

} // namespace redial::ui
