#include "ui/lab/step_editor.h"

#include "core/base/text.h"
#include "ui/lab/step_row.h"
#include "ui/widgets/controls.h"

#include <QToolButton>

namespace redial::ui {

StepEditor::StepEditor()
    : m_list(makeColumn({}, space::Tight)), m_note(makeCaption({})),
      m_add(makeIconButton("new", tr("Add a step")))
{
    m_add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setLayout(makeColumn({wrap(m_list), wrap(makeRow({m_add, nullptr, m_note}))}, space::Tight));
    connect(m_add, &QToolButton::clicked, this, [this] {
        // Before the last, which is usually the success that the faults lead up to.
        change([this] { m_steps.insert(m_steps.size() - 1, u"503"_s); });
    });
}

void StepEditor::setScript(const QString &script)
{
    // A comma that is being typed in a row must not tear the row apart.
    if (!m_steps.isEmpty() && script == m_steps.join(u", ").trimmed())
        return;
    m_steps = stepsOf(script);
    if (m_steps.isEmpty())
        m_steps.append(u"200"_s);
    showRows();
}

void StepEditor::showRows()
{
    const qsizetype shown = std::min(m_steps.size(), MostRows);
    while (m_rows.size() < shown)
        addRow();
    for (qsizetype index = 0; index < m_rows.size(); ++index) {
        m_rows[index]->setVisible(index < shown);
        m_rows[index]->setStep(m_steps.value(index));
    }
    m_note->setText(shown < m_steps.size()
                        ? tr("The text below has %1.").arg(counted(m_steps.size() - shown, u"more step"))
                        : tr("The last step repeats."));
}

void StepEditor::addRow()
{
    const qsizetype index = m_rows.size();
    auto *row = new StepRow(index + 1);
    m_rows.append(row);
    m_list->addWidget(row);

    connect(row, &StepRow::edited, this, [this, row, index] {
        m_steps[index] = row->step();
        emit edited(m_steps.join(u", "));
    });
    connect(row, &StepRow::raiseWanted, this,
            [this, index] { change([&] { m_steps.move(index, index - 1); }); });
    connect(row, &StepRow::removeWanted, this, [this, index] { change([&] { m_steps.removeAt(index); }); });
}

void StepEditor::change(const std::function<void()> &edit)
{
    edit();
    const QString script = m_steps.join(u", ");
    if (m_steps.isEmpty())
        m_steps.append(u"200"_s);
    showRows();
    emit edited(script);
}

} // namespace redial::ui
