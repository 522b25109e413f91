#include "ui/lab/step_row.h"

#include "core/http/fault_script.h"
#include "core/http/response.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QToolButton>

namespace redial::ui {
namespace {

QStringList stepChoices()
{
    return QStringList{"200", "201", "202", "400", "401", "404", "408", "429", "500", "502", "503", "504"}
           + FaultScript::actionWords(FaultScript::Use::Server);
}

std::pair<QString, Tone> markOf(const FaultStep &step)
{
    if (failureOf(step.action) != FailureKind::None)
        return {u"stopped"_s, Tone::Lost};
    if (!isErrorStatus(step.status))
        return {u"succeeded"_s, Tone::Success};
    return step.status < 500 ? std::pair(u"warning"_s, Tone::Warning) : std::pair(u"failed"_s, Tone::Error);
}

} // namespace

StepRow::StepRow(qsizetype number)
    : m_mark(new ToneIcon("dot", Tone::Neutral)), m_action(makeEditableCombo(stepChoices(), makeField())),
      m_repeats(makeField()), m_delay(makeField()), m_words(makeField())
{
    const auto setUp = [this, number](QWidget &field, const QString &name, const QString &widest) {
        field.setAccessibleName(name.arg(number));
        field.setToolTip(name.arg(number));
        if (!widest.isEmpty())
            field.setFixedWidth(fontMetrics().horizontalAdvance(widest) + space::Large + space::Tight);
    };
    setUp(*m_action, tr("Step %1"), "drop-reply___");
    setUp(*m_repeats, tr("Repeats of step %1"), "000");
    setUp(*m_delay, tr("Delay of step %1"), "500ms");
    setUp(*m_words, tr("Headers and body of step %1"), {});
    m_action->setMaxVisibleItems(m_action->count());
    m_repeats->setPlaceholderText(u"1"_s);
    m_delay->setPlaceholderText(tr("delay"));
    m_words->setPlaceholderText(tr("name:value"));
    QToolButton *raise = makeIconButton("up", tr("Move step %1 up").arg(number));
    QToolButton *remove = makeIconButton("close", tr("Remove step %1").arg(number));
    raise->setEnabled(number > 1);
    for (QToolButton *button : {raise, remove})
        button->setFixedWidth(20);
    setLayout(makeRow({m_mark, m_action, makeCaption(u"×"_s), m_repeats, m_delay, m_words,
                       wrap(makeRow({raise, remove}, 0))},
                      space::Tight));

    for (const QLineEdit *field : {m_action->lineEdit(), m_repeats, m_delay, m_words}) {
        connect(field, &QLineEdit::textChanged, this, [this] {
            showKind();
            if (!m_isLoading)
                emit edited();
        });
    }
    showKind();
    connect(raise, &QToolButton::clicked, this, &StepRow::raiseWanted);
    connect(remove, &QToolButton::clicked, this, &StepRow::removeWanted);
}

void StepRow::setStep(const QString &step)
{
    const StepText wanted = StepText::read(step);
    if (wanted == StepText::read(this->step()))
        return;
    const QScopedValueRollback loading(m_isLoading, true);
    m_action->setEditText(wanted.action);
    m_repeats->setText(wanted.repeats);
    m_delay->setText(wanted.delay);
    m_words->setText(wanted.words);
    m_words->setCursorPosition(0);
}

StepText StepRow::parts() const
{
    return {m_action->currentText(), m_repeats->text(), m_delay->text(), m_words->text()};
}

void StepRow::showKind()
{
    const QString text = step();
    const Result<FaultStep> parsed = FaultScript::parseStep({text}, FaultScript::Use::Server);
    const auto [icon, tone] = parsed ? markOf(*parsed) : std::pair(u"dot"_s, Tone::Neutral);
    m_mark->setIcon(icon, tone);
}

} // namespace redial::ui
