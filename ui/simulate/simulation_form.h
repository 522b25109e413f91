#pragma once

#include "core/simulation/simulation_text.h"

#include <QWidget>

class QVBoxLayout;

namespace redial::ui {

class PolicyLine;
class StepSlider;

/// The policies and the sliders of a `.sim` file.
class SimulationForm : public QWidget
{
    Q_OBJECT

public:
    SimulationForm();

    /// The scenario is null if the text names none.
    void load(const SetupSection &section, const ModelScenario *scenario);

signals:
    /// An empty value removes the key.
    void edited(const QString &key, const QString &value);

private:
    void makeSliders();

    const ModelScenario *m_scenario = nullptr;
    QList<PolicyLine *> m_policies;
    QVBoxLayout *m_sliderColumn;
    QList<StepSlider *> m_sliders;
};

} // namespace redial::ui
