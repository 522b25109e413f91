#include "ui/requests/defaults_page.h"

#include "ui/pages/request_variables.h"
#include "ui/requests/composer.h"
#include "ui/requests/retry_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_undo.h"

#include <QFileInfo>
#include <QSplitter>

namespace redial::ui {

DefaultsPage::DefaultsPage(Workspace &workspace, SharedDocument document)
    : DocumentPage(workspace, std::move(document)), m_policies(new FieldModel(this)),
      m_heading(new TextLabel), m_note(makeCaption({})),
      m_composer(new Composer(Composer::Subject::Defaults, m_form, this->document(), variables())),
      m_retry(new RetryPanel(m_form.settings.retry, workspace, variables()))
{
    m_heading->setFont(headingFont());
    m_composer->addFieldPage(tr("Saved policies"), tr("Saved policies"), m_policies);
    m_composer->addSourcePage();
    QSplitter *columns = makeKeptSplitter("defaults", Qt::Horizontal, m_composer, m_retry, {640, 440});
    columns->setStretchFactor(0, 1);
    arrange(
        wrap(makeColumn({m_heading, m_note}, 2), {space::Large, space::Small, space::Large, space::Medium}),
        columns);
    leaveUndoToWindow(*columns);

    connect(m_composer, &Composer::edited, this, &DefaultsPage::store);
    connect(m_retry, &RetryPanel::edited, this, &DefaultsPage::store);
    connect(m_policies, &FieldModel::edited, this, &DefaultsPage::store);
    DefaultsPage::load();
}

Place DefaultsPage::place() const
{
    const QFileInfo file(document().path());
    if (isDefaultsFile(file.fileName()))
        return {&workspace(), Place::Kind::Folder, file.path()};
    return {&workspace(), Place::Kind::File, file.filePath()};
}

void DefaultsPage::load()
{
    const Defaults &defaults = document().file().defaults;
    m_form = {.headers = defaults.headers, .settings = defaults.settings};
    m_policies->setFields(defaults.policies);
    DefaultsPage::showInheritance();
    m_composer->load(-1);
    m_retry->load();
}

void DefaultsPage::showInheritance()
{
    m_heading->setText(tr("Defaults for %1").arg(workspace().shortPath(DefaultsPage::place().path)));
    m_note->setText(tr("Its requests use these unless they set their own. They are kept in %1.")
                        .arg(QFileInfo(document().path()).fileName()));
    PageInheritance inherited = inheritance(Levels::Above);
    inherited.policies = inheritance(Levels::All).policies;
    m_composer->setInheritance(inherited);
    m_retry->setInheritance(inherited);
}

void DefaultsPage::store()
{
    write([this] {
        const Defaults next{m_form.settings, m_form.headers, m_policies->fields()};
        document().apply(changeDefaults(document().file(), next).edits, Document::Edit::InForm);
    });
}

} // namespace redial::ui
