#include "ui/requests/options_editor.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/path_field.h"
#include "ui/widgets/variable_assist.h"

#include <QCheckBox>
#include <QLineEdit>

namespace redial::ui {
namespace {

/// The file of the nearest level that sets it, or nothing.
template <typename Value>
QString originOf(const PageInheritance &inheritance, Value Settings::*setting)
{
    QString origin;
    for (const Inherited<Defaults> &level : inheritance.levels) {
        if (level.value.settings.*setting != Value())
            origin = inheritance.origin(level.file);
    }
    return origin;
}

} // namespace

OptionsEditor::OptionsEditor(Settings &settings, VariableSource &variables) : m_settings(settings)
{
    setLayout(makeColumn({}, space::Small));
    layout()->setContentsMargins(space::Large, space::Medium, space::Large, space::Medium);
    addSwitch(&Settings::followRedirects, tr("Follow redirects"));
    addSwitch(&Settings::useCookies, tr("Keep and send cookies"));
    addSwitch(&Settings::verifyTls, tr("Verify the server's certificate"));

    const auto addPath = [this](QString Settings::*setting, const QString &name, const QString &hint) {
        auto *row = new PathField(name, hint);
        addText(setting, row, row->findChild<QLineEdit *>());
    };
    const auto addLine = [this](QString Settings::*setting, const QString &name, const QString &hint) {
        QLineEdit *field = makeCodeField(name);
        field->setPlaceholderText(hint);
        addText(setting, field, field);
    };
    addLine(&Settings::proxy, tr("Proxy"), tr("http://…, socks5://… or none"));
    addPath(&Settings::authoritiesPath, tr("CA certificates"), tr("PEM, in place of the system's"));
    addPath(&Settings::certificatePath, tr("Client certificate"), tr("PEM or PKCS#12"));
    addPath(&Settings::keyPath, tr("Client key"), tr("If it is not in that file"));
    addLine(&Settings::keyPassword, tr("Key password"), tr("Best as a secret {{variable}}"));
    m_texts.last().field->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    for (const Text &text : std::as_const(m_texts))
        assistVariables(*text.field, &variables);
    static_cast<QBoxLayout *>(layout())->addStretch();
}

void OptionsEditor::load(const PageInheritance &inheritance)
{
    m_inherited = inheritance.settings;
    for (const Switch &row : std::as_const(m_switches)) {
        const std::optional<bool> own = m_settings.*row.setting;
        const QString origin = originOf(inheritance, row.setting);
        row.box->setChecked(own.value_or((m_inherited.*row.setting).value_or(true)));
        row.origin->setText(origin.isEmpty() ? QString() : tr("from %1").arg(origin));
        row.origin->setVisible(!own);
    }
    for (const Text &row : std::as_const(m_texts)) {
        const QString origin = originOf(inheritance, row.setting);
        row.field->setPlaceholderText(origin.isEmpty() ? row.hint : tr("As in %1").arg(origin));
        if (row.field->text() != m_settings.*row.setting)
            row.field->setText(m_settings.*row.setting);
    }
}

void OptionsEditor::addSwitch(std::optional<bool> Settings::*setting, const QString &title)
{
    const Switch row{setting, new QCheckBox(title), makeCaption({})};
    m_switches.append(row);
    layout()->addWidget(wrap(makeRow({row.box, nullptr, row.origin})));
    connect(row.box, &QCheckBox::clicked, this, [this, row](bool on) {
        const bool inherited = (m_inherited.*row.setting).value_or(true);
        m_settings.*row.setting = on == inherited ? std::nullopt : std::optional(on);
        row.origin->setVisible(on == inherited);
        emit edited();
    });
}

void OptionsEditor::addText(QString Settings::*setting, QWidget *row, QLineEdit *field)
{
    m_texts.append({setting, field, field->placeholderText()});
    TextLabel *caption = makeCaption(field->accessibleName());
    caption->setFixedWidth(caption->fontMetrics().horizontalAdvance(tr("Client certificate")) + space::Tight);
    layout()->addWidget(wrap(makeRow({caption, row})));
    connect(field, &QLineEdit::textChanged, this, [this, setting](const QString &text) {
        if (std::exchange(m_settings.*setting, text) != text)
            emit edited();
    });
}

} // namespace redial::ui
