#include "ui/environments/environment_page.h"

#include "ui/environments/environment_draft.h"
#include "ui/environments/environment_edits.h"
#include "ui/environments/environment_list.h"
#include "ui/environments/variable_model.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

EnvironmentPage::EnvironmentPage(const QString &folder)
    : m_draft(new EnvironmentDraft(folder, this)), m_model(new VariableModel(this)), m_banner(new Banner),
      m_list(new EnvironmentList(*m_draft)), m_title(new TextLabel), m_hint(makeCaption({})),
      m_reveal(makeTextButton(tr("Reveal secrets"))), m_discard(new QPushButton(tr("Discard changes"))),
      m_save(new QPushButton(tr("Save"))), m_table(new FormTable(tr("Variables"), m_model))
{
    setAccessibleName(tr("Environments"));
    useSurface(*this);
    QWidget *rule = makeRule();
    rule->setMaximumHeight(QWIDGETSIZE_MAX);
    rule->setFixedWidth(1);
    m_list->setFixedWidth(m_list->minimumSizeHint().width());
    m_content = wrap(makeRow({m_list, rule, makeDetail()}, 0));
    setLayout(makeColumn({m_banner, m_content}));

    connect(m_list, &EnvironmentList::currentChanged, this, &EnvironmentPage::showEnvironment);
    connect(m_model, &VariableModel::edited, this,
            [this] { m_draft->setVariables(m_list->current(), m_model->variables()); });
    connect(m_draft, &EnvironmentDraft::edited, this, &EnvironmentPage::showModified);
    connect(m_draft, &EnvironmentDraft::reloaded, this,
            [this] { select(m_content->isEnabled() ? m_list->current() : QString()); });
    connect(m_draft, &EnvironmentDraft::troubleChanged, this, &EnvironmentPage::showTrouble);
    connect(m_reveal, &QToolButton::toggled, m_table, &FormTable::setRevealed);
    connect(m_save, &QPushButton::clicked, this, &EnvironmentPage::save);
    connect(m_discard, &QPushButton::clicked, this, [this] {
        m_draft->discardEdits();
        showTrouble();
    });
    select({});
    showModified();
    showTrouble();
}

bool EnvironmentPage::save()
{
    if (!isModified())
        return true;
    m_draft->refresh();
    if (showTrouble() || showFirstBadName())
        return false;
    if (const std::optional<QString> problem = m_draft->save()) {
        m_banner->showMessage(tr("Not saved: %1").arg(*problem), Tone::Error,
                              {{tr("Try again"), [this] { save(); }}});
        return false;
    }
    emit saved();
    return true;
}

void EnvironmentPage::select(const QString &environment)
{
    m_list->select(environment);
}

void EnvironmentPage::hideEvent(QHideEvent * /*event*/)
{
    m_reveal->setChecked(false);
}

QWidget *EnvironmentPage::makeDetail()
{
    m_title->setFont(headingFont());
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_hint->setWordWrap(true);
    m_reveal->setCheckable(true);
    m_table->horizontalHeader()->setSectionResizeMode(VariableModel::Name, QHeaderView::Fixed);
    m_table->setColumnWidth(VariableModel::Name, 240);
    m_table->setColumnWidth(VariableModel::Secret,
                            fontMetrics().horizontalAdvance(tr("Secret")) + 3 * space::Large);
    TextLabel *files =
        makeCaption(tr("Secrets are saved in %1, which only you can read. The rest go in %2, to be shared.")
                        .arg(PrivateEnvironmentsFile, PublicEnvironmentsFile));
    files->setWordWrap(true);

    QHBoxLayout *header = makeRow({m_title, m_reveal, m_discard, m_save});
    header->setStretchFactor(m_title, 1);
    const QMargins inset(space::Small, 0, 0, 0);
    QVBoxLayout *column = makeColumn(
        {wrap(makeColumn({wrap(header), m_hint}), inset), m_table, wrap(makeColumn({files}), inset)},
        space::Small);
    return wrap(column, {space::Small, space::Small, space::Large, space::Medium});
}

void EnvironmentPage::showEnvironment()
{
    const QString name = m_list->current();
    m_title->setText(environmentTitle(name));
    if (name != SharedEnvironment)
        m_hint->setText(tr("While this environment is chosen, {{name}} in a request stands for the value."));
    else if (m_draft->names().size() > 1)
        m_hint->setText(tr("These hold in every environment that has no variable of the same name."));
    else
        m_hint->setText(
            tr("These always hold. For values that differ, add an environment such as dev or prod."));
    m_reveal->setChecked(false);
    m_model->setVariables(m_draft->variablesOf(name));
    m_content->setEnabled(m_draft->isLoaded());
}

void EnvironmentPage::showModified()
{
    const bool isModified = m_draft->isModified();
    m_save->setEnabled(isModified);
    m_discard->setEnabled(isModified);
    FlatStyle::setPrimary(*m_save, isModified);
    if (std::exchange(m_isModified, isModified) != isModified)
        emit modifiedChanged();
}

bool EnvironmentPage::showTrouble()
{
    if (!m_draft->readError().isEmpty()) {
        const auto retry = [this] {
            m_draft->refresh();
            showTrouble();
        };
        m_banner->showMessage(
            tr("%1\nNothing is saved here until the file is mended.").arg(m_draft->readError()), Tone::Error,
            {{tr("Try again"), retry}});
    } else if (m_draft->hasConflict()) {
        m_banner->showMessage(tr("Another program has changed the environments. Merging keeps its changes "
                                 "and yours, and yours where both changed one variable."),
                              Tone::Warning,
                              {{tr("Merge"), [this] { m_draft->mergeEdits(); }},
                               {tr("Discard mine"), [this] { m_draft->discardEdits(); }}});
    } else {
        m_banner->hide();
    }
    return !m_banner->isHidden();
}

bool EnvironmentPage::showFirstBadName()
{
    for (const QString &name : m_draft->names()) {
        const QStringList problems = problemsOf(m_draft->variablesOf(name));
        const auto bad = std::ranges::find_if_not(problems, &QString::isEmpty);
        if (bad == problems.end())
            continue;
        select(name);
        m_table->setCurrentIndex(
            m_model->index(static_cast<int>(bad - problems.begin()), VariableModel::Name));
        m_table->setFocus();
        m_banner->showMessage(tr("Not saved: mend the marked name in %1.").arg(environmentTitle(name)));
        return true;
    }
    return false;
}

} // namespace redial::ui
