#include "ui/lab/setup_fields.h"

#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace redial::ui {

SetupFields::SetupFields(SetupKey::Scope scope)
{
    auto *form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(space::Small);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    for (const SetupKey &key : setupKeys()) {
        if (key.scope != scope)
            continue;
        const QString name = key.name.toString();
        if (key.form == SetupKey::Form::Switch) {
            auto *box = m_switches[name] = new QCheckBox(key.title.toString());
            connect(box, &QCheckBox::clicked, this,
                    [this, name](bool on) { emit edited(name, on ? u"true"_s : QString()); });
            form->addRow(box);
            continue;
        }
        QLineEdit *line = m_lines[name] = makeCodeField(key.title.toString());
        line->setPlaceholderText(tr("e.g. %1").arg(key.example));
        line->setToolTip(key.help.toString());
        connect(line, &QLineEdit::textEdited, this,
                [this, name](const QString &text) { emit edited(name, text); });
        TextLabel *caption = makeCaption(key.title.toString());
        caption->setMinimumHeight(line->sizeHint().height());
        form->addRow(caption, line);
    }
}

void SetupFields::load(const SetupSection &section, const QString &badKey)
{
    for (const auto &[key, line] : m_lines.asKeyValueRange()) {
        if (line->text().trimmed() != section.value(key)) {
            line->setText(section.value(key));
            line->setCursorPosition(0);
        }
        FlatStyle::setInvalid(*line, key == badKey);
    }
    for (const auto &[key, box] : m_switches.asKeyValueRange())
        box->setChecked(sameWord(section.value(key), u"true"));
}

} // namespace redial::ui
