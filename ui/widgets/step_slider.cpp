#include "ui/widgets/step_slider.h"

#include "ui/widgets/controls.h"

#include <QSlider>

#include <cmath>

namespace redial::ui {

StepSlider::StepSlider(const QString &name, QList<double> values, Describer describe)
    : m_values(std::move(values)), m_describe(std::move(describe)), m_caption(makeCaption(name)),
      m_slider(new QSlider(Qt::Horizontal)), m_label(new TextLabel)
{
    m_slider->setAccessibleName(tr("%1 slider").arg(name));
    m_slider->setRange(0, static_cast<int>(m_values.size()) - 1);
    m_label->setFont(smallFont());
    int widest = 0;
    for (const double value : std::as_const(m_values))
        widest = std::max(widest, m_label->fontMetrics().horizontalAdvance(m_describe(value)));
    m_label->setFixedWidth(widest + space::Tight);
    setLayout(makeRow({m_caption, m_slider, m_label}));

    connect(m_slider, &QSlider::valueChanged, this, [this](int index) {
        setValue(m_values[index]);
        emit moved(m_value);
    });
}

void StepSlider::setValue(double value)
{
    const QSignalBlocker quiet(m_slider);
    m_value = value;
    m_slider->setValue(
        static_cast<int>(std::ranges::lower_bound(m_values, value * (1 - 1e-9)) - m_values.begin()));
    m_label->setText(m_describe(value));
    // The slider's own value is only the number of a step.
    m_slider->setAccessibleDescription(m_label->text());
}

void StepSlider::alignWith(const StepSlider &other)
{
    m_caption->setFixedWidth(std::max({m_caption->sizeHint().width(), other.m_caption->sizeHint().width(),
                                       m_caption->minimumWidth(), other.m_caption->minimumWidth()}));
    m_label->setFixedWidth(std::max(m_label->minimumWidth(), other.m_label->minimumWidth()));
}

QList<double> roundSteps(double least, double most)
{
    QList<double> steps;
    for (auto power = std::lround(std::log10(least)); power < std::lround(std::log10(most)); ++power) {
        for (const int tenths : {10, 12, 15, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90})
            steps.append(tenths * std::pow(10, power) / 10);
    }
    return steps << most;
}

} // namespace redial::ui
