#pragma once

#include "core/http/auth_spec.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace redial::ui {

class AuthField;
class TextLabel;
class VariableSource;

/// Chooses how a request, a file or a folder authenticates.
class AuthEditor : public QWidget
{
    Q_OBJECT

public:
    AuthEditor();

    /// Empty: inherit.
    std::optional<AuthSpec> auth() const;
    /// Emits nothing.
    void setAuth(const std::optional<AuthSpec> &auth);
    /// The line that is shown for Inherit, such as "Bearer token, from orders.http".
    void setInherited(const QString &description);
    void setVariables(VariableSource *source);

signals:
    void changed();

private:
    void addFields();
    void showFields();
    void announceEdit();

    /// Those of every kind, so that trying another kind loses nothing.
    QMap<QString, QString> m_values;
    QString m_inherited;
    bool m_announcing = false;

    QComboBox *m_kind;
    QCheckBox *m_reveal;
    QFormLayout *m_form;
    QMap<QString, AuthField *> m_fields;
    TextLabel *m_note;
    TextLabel *m_hint;
};

/// "Bearer token"
QString authTitle(AuthKind kind);

} // namespace redial::ui
