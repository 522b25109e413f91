#include "ui/simulate/simulation_form.h"

#include "ui/playback/policy_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/step_slider.h"

#include <QLineEdit>

#include <cmath>

namespace redial::ui {
namespace {

QList<double> stepsOf(const Parameter &parameter)
{
    QList<double> steps{0};
    if (parameter.unit == Parameter::Unit::Percent) {
        while (steps.last() < 100)
            steps.append(steps.last() + 1);
        return steps;
    }
    const bool isTime = parameter.unit == Parameter::Unit::Seconds;
    const double mostCount = parameter.member == &Model::runs ? 1000 : 1e6;
    for (const double step : isTime ? roundSteps(0.001, 1000) : roundSteps(1, mostCount))
        steps.append(parameter.unit == Parameter::Unit::Count ? std::round(step)
                                                              : std::round(step * 1e4) / 1e4);
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    steps.removeIf([&parameter](double step) { return step < parameter.least || step > parameter.most; });
    return steps;
}

StepSlider *makeSliderFor(const Parameter &parameter)
{
    const auto describe = [&parameter](double value) {
        if (parameter.unit == Parameter::Unit::Seconds)
            return describeDuration(fromSeconds(value));
        if (parameter.unit == Parameter::Unit::Count)
            return groupedNumber(std::llround(value));
        return parameter.text(value) + (parameter.unit == Parameter::Unit::Factor ? u"×"_s : QString());
    };
    auto *slider = new StepSlider(capitalized(parameter.name.toString()).replace(u'-', u' '),
                                  stepsOf(parameter), describe);
    slider->setToolTip(parameter.meaning.toString());
    return slider;
}

} // namespace

SimulationForm::SimulationForm() : m_sliderColumn(makeColumn({}, space::Small))
{
    QVBoxLayout *column = makeColumn({makeCaption(tr("Policies"))}, space::Tight);
    while (m_policies.size() < MostSimulatedPolicies) {
        const QString key = policyKeyFor(m_policies.size());
        PolicyLine *line = m_policies.emplace_back(new PolicyLine(m_policies.size()));
        line->field().setPlaceholderText(tr("Another policy, or a preset"));
        column->addWidget(line);
        connect(line, &PolicyLine::edited, this, [this, key, line] { emit edited(key, line->text()); });
    }
    column->addSpacing(space::Medium);
    column->addLayout(m_sliderColumn);
    column->addStretch();
    column->setContentsMargins(space::Large, space::Medium, space::Medium, space::Small);
    setLayout(column);
}

void SimulationForm::load(const SetupSection &section, const ModelScenario *scenario)
{
    qsizetype shown = 1;
    for (qsizetype place = 0; place < m_policies.size(); ++place) {
        m_policies[place]->setText(section.value(policyKeyFor(place)));
        if (section.find(policyKeyFor(place)))
            shown = place + 2;
    }
    for (qsizetype place = 0; place < m_policies.size(); ++place)
        m_policies[place]->setVisible(place < shown);
    if (std::exchange(m_scenario, scenario) != scenario)
        makeSliders();
    for (qsizetype place = 0; place < m_sliders.size(); ++place) {
        const Parameter &parameter = **scenario->parameter(scenario->parameters[place]);
        const Result<double> value = parameter.parse(section.value(parameter.name));
        m_sliders[place]->setValue(value ? *value : scenario->model.*parameter.member);
    }
}

void SimulationForm::makeSliders()
{
    qDeleteAll(std::exchange(m_sliders, {}));
    for (const QString &name : m_scenario ? m_scenario->parameters : QStringList()) {
        const Parameter *parameter = *m_scenario->parameter(name);
        m_sliderColumn->addWidget(m_sliders.emplace_back(makeSliderFor(*parameter)));
        connect(m_sliders.last(), &StepSlider::moved, this,
                [this, name, parameter](double value) { emit edited(name, parameter->text(value)); });
        m_sliders.first()->alignWith(*m_sliders.last());
    }
    for (StepSlider *slider : std::as_const(m_sliders))
        slider->alignWith(*m_sliders.first());
}

} // namespace redial::ui
