#include "ui/policy/policy_editor.h"

#include "core/retry/policy_text.h"
#include "core/retry/presets.h"
#include "ui/policy/policy_preview.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QButtonGroup>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace redial::ui {

PolicyEditor::PolicyEditor(Preview preview)
    : m_strategies(new QButtonGroup(this)), m_text(makeCodeField(tr("Policy text"))),
      m_problem(new TextLabel({}, Tone::Error)), m_preset(makeCaption({})),
      m_preview(preview == Preview::Shown ? new PolicyPreview : nullptr)
{
    m_text->setToolTip(tr("The same text works in redial send --retry"));
    m_preset->setWordWrap(true);
    m_preset->setAccessibleName(tr("About the preset"));
    m_preset->hide();
    m_problem->setWordWrap(true);
    m_problem->setAccessibleName(tr("Policy problem"));

    QVBoxLayout *column =
        makeColumn({makeStrategyRow(), m_preset, makeForm(PolicyForm::Keys::Usual),
                    wrap(makeRow({makeCaption(tr("As text")), m_text})), m_problem, makeAdvancedSection()},
                   space::Small);
    column->setContentsMargins(space::Large, 0, space::Large, space::Small);
    if (m_preview)
        column->addWidget(m_preview, 1);
    setLayout(column);
    connect(m_text, &QLineEdit::textChanged, this, &PolicyEditor::follow);
}

QString PolicyEditor::text() const
{
    return m_text->text();
}

void PolicyEditor::setText(const QString &text)
{
    // An unchanged line emits nothing, and a new editor has yet to show any policy.
    if (text == m_text->text()) {
        follow();
        return;
    }
    m_text->setText(text);
}

void PolicyEditor::focusProblem(const Diagnostic &diagnostic)
{
    focusSpan(*m_text, diagnostic.offset, diagnostic.length);
}

QWidget *PolicyEditor::makeStrategyRow()
{
    struct Choice {
        QString name;
        QString title;
        QString help;
    };
    const std::array choices{
        Choice{"fixed", tr("Fixed"), tr("The same wait each time")},
        Choice{"scheduled", tr("Scheduled"), tr("Every so often for a time, or a list of waits")},
        Choice{"exponential", tr("Exponential"), tr("Each wait longer than the last by a factor")},
        Choice{"linear", tr("Linear"), tr("Each wait longer than the last by a step")},
        Choice{"sliding", tr("Sliding"), tr("Doubling waits within a time limit")},
        Choice{"none", tr("None"), tr("One attempt")},
    };
    constexpr qsizetype MainChoices = 3;
    QHBoxLayout *row = makeRow({}, 0);
    for (const Choice &choice : choices) {
        if (m_strategies->buttons().size() == MainChoices)
            row->addStretch(1);
        QToolButton *button = makeTextButton(choice.title);
        button->setObjectName(choice.name);
        button->setToolTip(choice.help);
        button->setCheckable(true);
        if (m_strategies->buttons().size() >= MainChoices)
            button->setFont(smallFont());
        m_strategies->addButton(button);
        row->addWidget(button);
    }
    connect(m_strategies, &QButtonGroup::buttonClicked, this, [this](const QAbstractButton *button) {
        if (!m_policy || policyName(*m_policy) != button->objectName())
            setText(withPolicyName(text(), button->objectName()));
    });
    return wrap(row);
}

PolicyForm *PolicyEditor::makeForm(PolicyForm::Keys keys)
{
    auto *form = new PolicyForm(keys);
    form->showPolicy(m_policy.value_or(Policy()));
    connect(form, &PolicyForm::keyEdited, this,
            [this](const QString &key, const QString &value) { setText(withPolicyKey(text(), key, value)); });
    m_forms.append(form);
    return form;
}

QWidget *PolicyEditor::makeAdvancedSection()
{
    QToolButton *toggle = makeIconButton("right", tr("Advanced"));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setToolTip(tr("Triggers, deadline, Retry-After and unsafe methods"));
    QVBoxLayout *section = makeColumn({wrap(makeRow({toggle, nullptr, makePresetButton()}))}, space::Tight);
    // Made when first opened, since it has many fields.
    connect(toggle, &QToolButton::clicked, this, [this, toggle, section] {
        const bool isNew = section->count() == 1;
        if (isNew)
            section->addWidget(makeForm(PolicyForm::Keys::Advanced));
        m_forms.last()->setVisible(isNew || m_forms.last()->isHidden());
        toggle->setIcon(icon(m_forms.last()->isHidden() ? u"right"_s : u"down"_s));
    });
    return wrap(section);
}

QWidget *PolicyEditor::makePresetButton()
{
    QToolButton *button = makeIconButton("down", tr("Real clients"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setLayoutDirection(Qt::RightToLeft);
    button->setToolTip(tr("Retry as a library that you already use does"));
    auto *menu = new QMenu(this);
    button->setMenu(menu);
    const auto fill = [this, menu] {
        for (const Preset &preset : presets()) {
            if (!preset.client.isEmpty())
                menu->addAction(preset.name + u'\t' + preset.client, this,
                                [this, name = preset.name] { setText(name); });
        }
    };
    connect(menu, &QMenu::aboutToShow, this, fill, Qt::SingleShotConnection);
    return button;
}

void PolicyEditor::follow()
{
    const Result<QString> plain = m_expander(text());
    const Result<Policy> parsed = plain.and_then(parsePolicy);
    m_policy = parsed ? std::optional(*parsed) : std::nullopt;
    showProblem(parsed ? Diagnostic() : parsed.error());
    if (parsed) {
        showPreset(*parsed);
        for (PolicyForm *form : std::as_const(m_forms))
            form->showPolicy(*parsed);
        if (m_preview)
            m_preview->showPolicy(*parsed);
    }
    emit changed();
}

void PolicyEditor::showPreset(const Policy &policy)
{
    // A real client has no button, and then none is on.
    const QList<QAbstractButton *> buttons = m_strategies->buttons();
    const auto chosen = std::ranges::find(buttons, policyName(policy), &QObject::objectName);
    checkOnly(*m_strategies, chosen == buttons.end() ? nullptr : *chosen);

    const Preset *preset = policy.preset.isEmpty() ? nullptr : findPreset(policy.preset);
    const bool isClient = preset && !preset->client.isEmpty();
    m_preset->showText(
        isClient ? tr("%1. %2\nLeft out: %3").arg(preset->describe(), preset->pitfall, preset->omits)
                 : QString());
}

void PolicyEditor::showProblem(const Diagnostic &diagnostic)
{
    const bool invalid = !diagnostic.message.isEmpty();
    m_problem->showText(diagnostic.message);
    FlatStyle::setInvalid(*m_text, invalid);
    const QString upToProblem = invalid ? text().left(diagnostic.offset + diagnostic.length) : QString();
    for (PolicyForm *form : std::as_const(m_forms))
        form->markInvalid(upToProblem.section(u' ', -1).section(u'=', 0, 0));
}

} // namespace redial::ui
