#include "ui/requests/retry_panel.h"

#include "ui/pages/request_variables.h"
#include "ui/policy/policy_editor.h"
#include "ui/theme/icons.h"
#include "ui/widgets/ask_dialog.h"
#include "ui/widgets/controls.h"

#include <QMenu>
#include <QMetaMethod>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QToolButton>

namespace redial::ui {

RetryPanel::RetryPanel(QString &retry, Workspace &workspace, const RequestVariables &variables)
    : m_retry(retry), m_workspace(workspace), m_fold(makeIconButton("down", tr("Retry"))),
      m_origin(makeCaption({})), m_menu(new QMenu(this)), m_editor(new PolicyEditor),
      m_body(makeScrollable(m_editor))
{
    m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setFont(strongFont());
    m_fold->setToolTip(tr("Show or hide the policy"));
    m_origin->setAccessibleName(tr("Policy origin"));
    m_origin->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton *saved = makeTextButton(tr("Saved policies"));
    saved->setFont(smallFont());
    saved->setMenu(m_menu);
    saved->setPopupMode(QToolButton::InstantPopup);
    QHBoxLayout *header = makeRow({m_fold, m_origin, saved});
    header->setStretchFactor(m_origin, 1);
    setLayout(makeColumn({wrap(header, {space::Small, space::Tight, space::Medium, space::Tight}), m_body}));
    setMinimumWidth(m_editor->minimumSizeHint().width() + space::Medium);

    m_editor->setExpander([this, &variables](const QString &text) {
        return expandPolicy(variables.filled(text.trimmed().isEmpty() ? inheritedText() : text),
                            m_inheritance.policies);
    });
    connect(m_editor, &PolicyEditor::changed, this, [this] {
        if (m_loading)
            return;
        m_retry = m_editor->text();
        showOrigin();
        emit edited();
    });
    connect(m_fold, &QToolButton::clicked, this, [this] { setFolded(!isFolded()); });
    connect(m_menu, &QMenu::aboutToShow, this, &RetryPanel::fillMenu);
}

void RetryPanel::load()
{
    const QScopedValueRollback loading(m_loading, true);
    m_editor->setText(m_retry.isEmpty() ? inheritedText() : m_retry);
    showOrigin();
}

void RetryPanel::setInheritance(const PageInheritance &inheritance)
{
    m_inheritance = inheritance;
    // A field that the user has just emptied stays so.
    if (!m_editor->text().isEmpty())
        load();
}

void RetryPanel::setFolded(bool folded)
{
    if (folded == isFolded())
        return;
    m_body->setHidden(folded);
    m_fold->setIcon(icon(folded ? u"right"_s : u"down"_s));
    setMaximumHeight(folded ? layout()->itemAt(0)->sizeHint().height() : QWIDGETSIZE_MAX);
    showOrigin();
}

bool RetryPanel::isFolded() const
{
    return m_body->isHidden();
}

QString RetryPanel::inheritedText() const
{
    return m_inheritance.retry ? m_inheritance.retry->value : policyText(Policy());
}

void RetryPanel::choose(const QString &retry)
{
    m_retry = retry;
    load();
    emit edited();
}

void RetryPanel::fillMenu()
{
    m_menu->clear();
    for (const Inherited<Field> &policy : std::as_const(m_inheritance.policies)) {
        const QString name = policy.value.name;
        const QString title = name + u'\t' + excerpt(policy.value.value, 60);
        m_menu->addAction(QString(title).replace(u'&', u"&&"_s), this, [this, name] { choose(name); });
    }
    m_menu->addSeparator();
    m_menu->addAction(tr("Save this policy as…"), this, &RetryPanel::askToSave)
        ->setEnabled(m_editor->policy().has_value());
    if (const std::optional<Policy> &policy = m_editor->policy();
        policy && isSignalConnected(QMetaMethod::fromSignal(&RetryPanel::compareWanted)))
        m_menu->addAction(tr("Compare it with others"), this,
                          [this, text = policyText(*policy)] { emit compareWanted(text); });
    m_menu->addAction(tr("Use the inherited policy"), this, [this] { choose({}); })
        ->setEnabled(!m_retry.isEmpty());
}

void RetryPanel::askToSave()
{
    askFor(this, tr("Save this policy for all of %1").arg(m_workspace.name()), tr("Save"),
           {{tr("Policy name")}},
           [this](const QStringList &answers) { return savePolicy(answers.first().trimmed()); });
}

QString RetryPanel::savePolicy(const QString &name)
{
    static const QRegularExpression word(uR"(^[A-Za-z][\w-]*$)"_s);
    if (!name.contains(word))
        return tr("Use one word of letters, digits and hyphens");
    if (parsePolicy(name))
        return tr("%1 is built in; choose another name").arg(name);
    const auto isNamed = [&name](const Inherited<Field> &policy) {
        return sameWord(policy.value.name, name);
    };
    if (std::ranges::any_of(m_inheritance.policies, isNamed))
        return tr("%1 is saved already; change it in the folder's defaults").arg(name);
    const Result<SharedDocument> opened =
        m_workspace.open(defaultsFileIn(m_workspace.root()), Workspace::Missing::StartEmpty);
    if (!opened)
        return opened.error().message;

    Document &defaults = **opened;
    const bool hadEdits = defaults.isModified();
    Defaults next = defaults.file().defaults;
    next.policies.append({name, policyText(m_editor->policy().value_or(Policy()))});
    defaults.apply(changeDefaults(defaults.file(), next).edits);
    if (const std::optional<QString> problem = hadEdits ? std::nullopt : defaults.save()) {
        defaults.undoStack().undo();
        return capitalized(*problem);
    }
    choose(name);
    return {};
}

void RetryPanel::showOrigin()
{
    QStringList parts;
    if (isFolded())
        parts.append(m_editor->text());
    if (m_retry.isEmpty())
        parts.append(m_inheritance.retry ? tr("from %1").arg(m_inheritance.origin(m_inheritance.retry->file))
                                         : tr("the default"));
    m_origin->setText(parts.join(u"  ·  "));
}

} // namespace redial::ui
