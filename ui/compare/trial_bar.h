#pragma once

#include "core/compare/figures.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QLineEdit;

namespace redial::ui {

class StepSlider;
class TextLabel;

/// What the policies are played against.
class TrialBar : public QWidget
{
    Q_OBJECT

public:
    TrialBar();

    /// With the last script that was valid, and no seed.
    Questions questions() const;
    /// Does nothing unless it is a word in upper case.
    void setMethod(const QString &method);

signals:
    void changed();

private:
    void follow();

    QButtonGroup *m_kinds;
    QLineEdit *m_scriptText;
    FaultScript m_script;
    StepSlider *m_outage;
    QComboBox *m_failure;
    QComboBox *m_method;
    StepSlider *m_rate;
    TextLabel *m_problem;
};

} // namespace redial::ui
