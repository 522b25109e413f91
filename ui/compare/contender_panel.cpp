#include "ui/compare/contender_panel.h"

#include "core/compare/figure_text.h"
#include "core/retry/policy_text.h"
#include "ui/policy/policy_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/step_slider.h"

#include <QButtonGroup>
#include <QPushButton>
#include <QToolButton>

#include <cmath>

namespace redial::ui {
namespace {

/// Beyond every step of its slider.
constexpr double UnlimitedAttempts = 1e10;

QList<double> attemptSteps()
{
    return QList<double>{1, 2, 3, 4, 5, 6, 7, 8, 9} + roundSteps(10, 10'000) << UnlimitedAttempts;
}

QString attemptsText(double attempts)
{
    return attempts == UnlimitedAttempts ? u"unlimited"_s : QString::number(std::llround(attempts));
}

} // namespace

ContenderPanel::ContenderPanel(Contest &contest)
    : m_contest(contest), m_letters(new QButtonGroup(this)), m_add(makeIconButton("new", tr("Add a policy"))),
      m_remove(makeIconButton("close", tr("Remove this policy"))),
      m_editor(new PolicyEditor(PolicyEditor::Preview::Hidden)),
      m_attempts(new StepSlider(tr("Attempts"), attemptSteps(), attemptsText)),
      m_delay(new StepSlider(tr("Delay"), QList<double>{0} + roundSteps(0.01, 100),
                             [](double seconds) { return describeDuration(fromSeconds(seconds)); })),
      m_factor(
          new StepSlider(tr("Factor"), {1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.5, 3, 4, 5}, decimalText)),
      m_critique(new TextLabel({}, Tone::Warning))
{
    m_critique->setAccessibleName(tr("Critique"));
    m_critique->setFont(smallFont());
    m_critique->setWordWrap(true);
    QWidget *below = wrap(makeColumn({makeSliders(), m_critique, nullptr}, space::Small),
                          {space::Large, 0, space::Large, space::Small});
    QVBoxLayout *column = makeColumn({m_editor, below});
    column->setStretchFactor(below, 1);
    setLayout(makeColumn({makeChooser(), makeScrollable(wrap(column))}));
    setMinimumWidth(m_editor->minimumSizeHint().width() + space::Medium);

    connect(m_editor, &PolicyEditor::changed, this, [this] {
        if (m_editor->text() != m_contest.contenders()[m_chosen].text)
            m_contest.setText(m_chosen, m_editor->text());
    });
    connect(&contest, &Contest::changed, this, &ContenderPanel::follow);
    follow();
}

void ContenderPanel::choose(qsizetype place)
{
    m_chosen = place;
    follow();
    emit chosenChanged();
}

QWidget *ContenderPanel::makeChooser()
{
    QStringList letters;
    while (letters.size() < Contest::Most)
        letters.append(letterOf(letters.size()));
    auto *use = new QPushButton(tr("Use this policy"));
    use->setToolTip(tr("Give it to the request that you had open last"));
    connect(use, &QPushButton::clicked, this,
            [this] { emit useWanted(policyText(m_contest.contenders()[m_chosen].policy)); });
    connect(m_editor, &PolicyEditor::changed, use,
            [this, use] { use->setEnabled(m_editor->policy().has_value()); });
    connect(m_letters, &QButtonGroup::idClicked, this, &ContenderPanel::choose);
    connect(m_add, &QToolButton::clicked, this, [this] {
        m_contest.add(policyText(m_contest.contenders()[m_chosen].policy));
        choose(m_contest.contenders().size() - 1);
    });
    connect(m_remove, &QToolButton::clicked, this, [this] {
        m_contest.remove(std::exchange(m_chosen, std::min(m_chosen, m_contest.contenders().size() - 2)));
        emit chosenChanged();
    });
    return wrap(
        makeRow({makeCaption(tr("Policy")), makeChoices(*m_letters, letters), m_add, m_remove, nullptr, use},
                space::Tight),
        {space::Large, space::Small, space::Large, space::Small});
}

QWidget *ContenderPanel::makeSliders()
{
    const auto set = [this](QStringView key, const QString &value) {
        m_editor->setText(withPolicyKey(m_editor->text(), key, value));
    };
    connect(m_attempts, &StepSlider::moved, this,
            [set](double attempts) { set(u"attempts", attemptsText(attempts)); });
    connect(m_factor, &StepSlider::moved, this,
            [set](double factor) { set(u"factor", decimalText(factor)); });
    connect(m_delay, &StepSlider::moved, this, [this, set](double seconds) {
        set(m_contest.contenders()[m_chosen].policy.strategy == Strategy::Scheduled ? u"every" : u"delay",
            durationText(fromSeconds(seconds)));
    });
    for (StepSlider *slider : {m_attempts, m_delay, m_factor})
        slider->alignWith(*m_attempts);
    for (StepSlider *slider : {m_attempts, m_factor})
        slider->alignWith(*m_delay);
    return wrap(makeColumn({m_attempts, m_delay, m_factor}, space::Tight));
}

void ContenderPanel::follow()
{
    const QList<Contender> &contenders = m_contest.contenders();
    const Contender &contender = contenders[m_chosen];
    for (QAbstractButton *letter : m_letters->buttons())
        letter->setVisible(m_letters->id(letter) < contenders.size());
    m_letters->button(static_cast<int>(m_chosen))->setChecked(true);
    m_add->setEnabled(contenders.size() < Contest::Most);
    m_remove->setEnabled(contenders.size() > Contest::Fewest);
    if (m_editor->text() != contender.text)
        m_editor->setText(contender.text);

    const Policy &policy = contender.policy;
    m_attempts->setValue(policy.attempts ? static_cast<double>(*policy.attempts) : UnlimitedAttempts);
    m_delay->setValue(toSeconds(policy.delay));
    m_factor->setValue(policy.factor);
    m_attempts->setVisible(policy.strategy != Strategy::None);
    m_delay->setVisible(policy.strategy != Strategy::None && policy.waits.isEmpty());
    m_factor->setVisible(policy.strategy == Strategy::Exponential);
    QStringList lines;
    for (const Criticism &criticism : contender.critique)
        lines.append(criticism.sentence);
    m_critique->showText(lines.join(u'\n'));
}

} // namespace redial::ui
