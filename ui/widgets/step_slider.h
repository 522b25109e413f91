#pragma once

#include <QWidget>

#include <functional>

class QSlider;

namespace redial::ui {

class TextLabel;

/// A slider over chosen values, with a caption before it and the value after it.
class StepSlider : public QWidget
{
    Q_OBJECT

public:
    using Describer = std::function<QString(double)>;

    /// The values rise.
    StepSlider(const QString &name, QList<double> values, Describer describe);

    double value() const { return m_value; }
    /// It need not be one of them: the handle goes to the nearest above.
    void setValue(double value);
    /// For a column of them: gives its caption and value the room that the other's have.
    void alignWith(const StepSlider &other);

signals:
    /// By the user.
    void moved(double value);

private:
    QList<double> m_values;
    Describer m_describe;
    double m_value = 0;
    TextLabel *m_caption;
    QSlider *m_slider;
    TextLabel *m_label;
};

/// Round numbers from one power of ten to another, each about a sixth more than the last.
QList<double> roundSteps(double least, double most);

} // namespace redial::ui
