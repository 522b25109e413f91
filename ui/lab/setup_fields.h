#pragma once

#include "core/lab/setup_keys.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;

namespace redial::ui {

/// A field for each key of one scope.
class SetupFields : public QWidget
{
    Q_OBJECT

public:
    explicit SetupFields(SetupKey::Scope scope);

    /// `badKey` is outlined.
    void load(const SetupSection &section, const QString &badKey);

signals:
    /// By the user. An empty value is none.
    void edited(const QString &key, const QString &value);

private:
    QMap<QString, QLineEdit *> m_lines;
    QMap<QString, QCheckBox *> m_switches;
};

} // namespace redial::ui
