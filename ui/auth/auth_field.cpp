#include "ui/auth/auth_field.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/variable_assist.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QRegularExpression>

namespace redial::ui {

bool isOnlyVariables(const QString &value)
{
    static const QRegularExpression variables(
        u"^(\\s*+\\{\\{[^{}]*+\\}\\})*+\\s*+(\\{\\{[\\w$. -]*+\\}?|\\{)?$"_s);
    return value.contains(variables);
}

AuthField::AuthField(const AuthKey &key) : m_key(key)
{
    if (key.shape == AuthKey::Shape::Choice)
        addChoices();
    else
        addLine();
}

void AuthField::present(const QString &value, bool revealed)
{
    if (!m_line) {
        // A variable or a slip in the file matches no choice.
        const qsizetype chosen = value.isEmpty() ? 0 : m_key.choices().indexOf(value.toLower());
        checkOnly(m_choices, m_choices.button(static_cast<int>(chosen)));
        return;
    }
    const bool hidden = m_key.shape == AuthKey::Shape::Secret && !revealed && !isOnlyVariables(value);
    m_line->setEchoMode(hidden ? QLineEdit::Password : QLineEdit::Normal);
    if (m_line->text() != value) {
        const QSignalBlocker quiet(this);
        m_line->setText(value);
        m_line->setCursorPosition(0);
    }
}

void AuthField::setVariables(VariableSource *source)
{
    if (m_line)
        assistVariables(*m_line, source);
}

void AuthField::addLine()
{
    m_line = makeCodeField(m_key.label.toString());
    m_line->setPlaceholderText(m_key.hint.toString());
    setLayout(makeRow({m_line}));
    connect(m_line, &QLineEdit::textChanged, this, &AuthField::edited);
}

void AuthField::addChoices()
{
    QStringList titles;
    for (QString word : m_key.choices())
        titles.append(capitalized(word.replace(u'-', u' ')));
    setAccessibleName(m_key.label.toString());
    setLayout(makeRow({makeChoices(m_choices, titles), nullptr}));
    connect(&m_choices, &QButtonGroup::idClicked, this,
            [this](int id) { emit edited(id == 0 ? QString() : m_key.choices()[id]); });
}

} // namespace redial::ui
