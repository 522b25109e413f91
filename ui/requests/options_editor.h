#pragma once

#include "ui/pages/document_page.h"

class QCheckBox;
class QLineEdit;

namespace redial::ui {

class PathField;
class TextLabel;
class VariableSource;

/// Redirects, cookies, certificates and the proxy. What is left alone is inherited, and says from where.
class OptionsEditor : public QWidget
{
    Q_OBJECT

public:
    OptionsEditor(Settings &settings, VariableSource &variables);

    void load(const PageInheritance &inheritance);

signals:
    void edited();

private:
    struct Switch {
        std::optional<bool> Settings::*setting;
        QCheckBox *box;
        TextLabel *origin;
    };
    struct Text {
        QString Settings::*setting;
        QLineEdit *field;
        QString hint;
    };

    void addSwitch(std::optional<bool> Settings::*setting, const QString &title);
    void addText(QString Settings::*setting, QWidget *row, QLineEdit *field);

    Settings &m_settings;
    Settings m_inherited;
    QList<Switch> m_switches;
    QList<Text> m_texts;
};

} // namespace redial::ui
