#include "ui/auth/auth_editor.h"

#include "ui/auth/auth_field.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QScopedValueRollback>

namespace redial::ui {
namespace {

QComboBox *makeAuthKindCombo()
{
    QComboBox *combo = makeCombo({AuthEditor::tr("Inherit")});
    combo->setAccessibleName(AuthEditor::tr("Auth"));
    for (const Named<AuthKind> &kind : AuthKindNames)
        combo->addItem(authTitle(kind.value), static_cast<int>(kind.value));
    return combo;
}

} // namespace

QString authTitle(AuthKind kind)
{
    switch (kind) {
    case AuthKind::Basic: return AuthEditor::tr("Basic");
    case AuthKind::Bearer: return AuthEditor::tr("Bearer token");
    case AuthKind::ApiKey: return AuthEditor::tr("API key");
    case AuthKind::Digest: return AuthEditor::tr("Digest");
    case AuthKind::AwsV4: return AuthEditor::tr("AWS Signature 4");
    case AuthKind::OAuth2: return AuthEditor::tr("OAuth 2");
    case AuthKind::None: break;
    }
    return AuthEditor::tr("No auth");
}

AuthEditor::AuthEditor()
    : m_kind(makeAuthKindCombo()), m_reveal(new QCheckBox(tr("Show secrets"))), m_form(new QFormLayout),
      m_note(new TextLabel({}, Tone::Neutral)),
      m_hint(makeCaption(tr("This secret is saved in the file. To keep it out, use a {{variable}} from the "
                            "private environment.")))
{
    m_note->setWordWrap(true);
    m_hint->setWordWrap(true);
    m_hint->setTone(Tone::Warning);
    m_hint->setContentsMargins(space::Large, 0, space::Large, space::Tight);
    m_form->setHorizontalSpacing(space::Small);
    m_form->setVerticalSpacing(space::Tight);
    m_form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    addFields();

    QVBoxLayout *content = makeColumn({m_note, nullptr});
    content->insertLayout(1, m_form);
    setLayout(
        makeColumn({wrap(makeRow({m_kind, nullptr, m_reveal}), {space::Large, space::Small, space::Large, 0}),
                    makeScrollable(wrap(content, {space::Large, 0, space::Large, space::Tight})), m_hint},
                   space::Tight));
    useSurface(*this);
    setFocusProxy(m_kind);

    connect(m_kind, &QComboBox::currentIndexChanged, this, &AuthEditor::announceEdit);
    connect(m_reveal, &QCheckBox::toggled, this, &AuthEditor::showFields);
    showFields();
}

std::optional<AuthSpec> AuthEditor::auth() const
{
    if (!m_kind->currentData().isValid())
        return std::nullopt;
    AuthSpec spec{static_cast<AuthKind>(m_kind->currentData().toInt())};
    for (const AuthKey &key : authKeys(spec.kind)) {
        if (const QString value = m_values.value(key.name.toString()); !value.isEmpty())
            spec.values.insert(key.name.toString(), value);
    }
    return spec;
}

void AuthEditor::setAuth(const std::optional<AuthSpec> &auth)
{
    if (auth != this->auth())
        m_reveal->setChecked(false);
    else if (m_announcing)
        return;
    m_values = auth.value_or(AuthSpec()).values;
    const QSignalBlocker quiet(m_kind);
    m_kind->setCurrentIndex(auth ? m_kind->findData(static_cast<int>(auth->kind)) : 0);
    showFields();
}

void AuthEditor::setInherited(const QString &description)
{
    m_inherited = description;
    showFields();
}

void AuthEditor::setVariables(VariableSource *source)
{
    for (AuthField *field : std::as_const(m_fields))
        field->setVariables(source);
}

void AuthEditor::addFields()
{
    for (const Named<AuthKind> &kind : AuthKindNames) {
        for (const AuthKey &key : authKeys(kind.value)) {
            const QString name = key.name.toString();
            if (m_fields.contains(name))
                continue;
            auto *field = new AuthField(key);
            m_fields.insert(name, field);
            m_form->addRow(new TextLabel(key.label.toString(), Tone::Neutral), field);
            connect(field, &AuthField::edited, this, [this, name](const QString &value) {
                m_values.insert(name, value);
                announceEdit();
            });
        }
    }
}

void AuthEditor::showFields()
{
    const std::optional<AuthSpec> chosen = auth();
    const AuthSpec spec = chosen.value_or(AuthSpec());
    QList<AuthKey> keys = authKeys(spec.kind);
    keys.removeIf([&spec](const AuthKey &key) { return !key.isUsedBy(spec); });
    const QStringList shown = namesOf(keys);
    for (auto field = m_fields.begin(); field != m_fields.end(); ++field) {
        (*field)->present(m_values.value(field.key()), m_reveal->isChecked());
        m_form->setRowVisible(*field, shown.contains(field.key()));
    }

    m_reveal->setVisible(!keys.isEmpty());
    m_hint->setVisible(!std::ranges::all_of(credentialsOf(spec), isOnlyVariables));
    if (chosen)
        m_note->showText(keys.isEmpty()
                             ? tr("No credentials are added, whatever the file or its folders set.")
                             : QString());
    else
        m_note->showText(m_inherited.isEmpty() ? tr("Nothing is inherited. Choose a kind above.")
                                               : m_inherited);
}

void AuthEditor::announceEdit()
{
    showFields();
    const QScopedValueRollback announcing(m_announcing, true);
    emit changed();
}

} // namespace redial::ui
