#include "ui/compare/trial_bar.h"

#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/step_slider.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>

namespace redial::ui {
namespace {

QList<double> outageSteps()
{
    QList<double> seconds = roundSteps(0.1, 100);
    seconds.removeIf([](double step) { return step > 60; });
    for (const int minutes : {2, 3, 5, 10, 15, 20, 30, 60})
        seconds.append(minutes * 60);
    return seconds;
}

QComboBox *makeChooser(const QString &name, const QStringList &choices)
{
    auto *chooser = makeCombo();
    chooser->setAccessibleName(name);
    chooser->setToolTip(name);
    chooser->addItems(choices);
    return chooser;
}

} // namespace

TrialBar::TrialBar()
    : m_kinds(new QButtonGroup(this)), m_scriptText(makeCodeField(tr("Script to play"))),
      m_outage(new StepSlider(tr("Outage"), outageSteps(),
                              [](double seconds) { return describeDuration(fromSeconds(seconds)); })),
      m_failure(makeChooser(tr("How the server fails"), {u"503"_s, tr("refused")})),
      m_method(makeChooser(tr("Method to compare"), {"GET", "POST", "PUT", "PATCH", "DELETE"})),
      m_rate(new StepSlider(tr("Failure rate"), {1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 99},
                            [](double percent) { return decimalText(percent) + u'%'; })),
      m_problem(new TextLabel({}, Tone::Error))
{
    m_scriptText->setText(u"503*2, reset, 429, 200"_s);
    m_scriptText->setCursorPosition(0);
    m_outage->setValue(6);
    m_rate->setValue(30);
    m_rate->setFixedWidth(200);
    QHBoxLayout *row = makeRow({m_method, makeChoices(*m_kinds, {tr("An outage"), tr("A script")}),
                                m_scriptText, m_outage, m_failure, m_rate},
                               space::Medium);
    row->insertWidget(1, makeCaption(tr("against")));
    row->setStretchFactor(m_scriptText, 3);
    row->setStretchFactor(m_outage, 2);
    setLayout(makeColumn({wrap(row), m_problem}, space::Tight));
    layout()->setContentsMargins(space::Large, space::Small, space::Large, space::Small);

    connect(m_kinds, &QButtonGroup::idClicked, this, &TrialBar::follow);
    connect(m_scriptText, &QLineEdit::textChanged, this, &TrialBar::follow);
    for (const StepSlider *slider : {m_outage, m_rate})
        connect(slider, &StepSlider::moved, this, &TrialBar::changed);
    for (const QComboBox *chooser : {m_failure, m_method})
        connect(chooser, &QComboBox::currentIndexChanged, this, &TrialBar::changed);
    follow();
}

Questions TrialBar::questions() const
{
    const ServerOutage outage{fromSeconds(m_outage->value()),
                              static_cast<ServerOutage::Failure>(m_failure->currentIndex())};
    Questions questions{{outage, m_method->currentText().toLatin1()}, outage, m_rate->value() / 100};
    if (m_kinds->checkedId() == 1)
        questions.trial.server = m_script;
    return questions;
}

void TrialBar::setMethod(const QString &method)
{
    static const QRegularExpression word(u"^[A-Z][A-Z-]{0,19}$"_s);
    if (!method.contains(word))
        return;
    if (m_method->findText(method) < 0)
        m_method->addItem(method);
    m_method->setCurrentText(method);
}

void TrialBar::follow()
{
    const bool playsScript = m_kinds->checkedId() == 1;
    const Result<FaultScript> script = FaultScript::parse(m_scriptText->text(), FaultScript::Use::Plan);
    if (script)
        m_script = *script;
    m_scriptText->setVisible(playsScript);
    FlatStyle::setInvalid(*m_scriptText, !script);
    m_problem->showText(script || !playsScript ? QString() : script.error().message);
    emit changed();
}

} // namespace redial::ui
