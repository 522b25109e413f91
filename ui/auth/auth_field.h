#pragma once

#include "core/http/auth_keys.h"

#include <QButtonGroup>
#include <QWidget>

class QLineEdit;

namespace redial::ui {

class VariableSource;

/// Whether the value gives nothing away: it is only `{{variables}}`, of which the last may be half typed.
bool isOnlyVariables(const QString &value);

/// The control for one key of an auth setting: a line of text, or a row of choices.
class AuthField : public QWidget
{
    Q_OBJECT

public:
    explicit AuthField(const AuthKey &key);

    /// Emits nothing, and leaves the caret alone if the value is the one shown.
    void present(const QString &value, bool revealed);
    void setVariables(VariableSource *source);

signals:
    void edited(const QString &value);

private:
    void addLine();
    void addChoices();

    AuthKey m_key;
    /// Null for a choice.
    QLineEdit *m_line = nullptr;
    QButtonGroup m_choices;
};

} // namespace redial::ui
