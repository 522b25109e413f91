#pragma once

#include "ui/lab/step_text.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace redial::ui {

class ToneIcon;

/// The controls of one step.
class StepRow : public QWidget
{
    Q_OBJECT

public:
    /// From 1.
    explicit StepRow(qsizetype number);

    QString step() const { return parts().text(); }
    /// Leaves the fields alone if they already say that.
    void setStep(const QString &step);

signals:
    void edited();
    void raiseWanted();
    void removeWanted();

private:
    StepText parts() const;
    void showKind();

    ToneIcon *m_mark;
    QComboBox *m_action;
    QLineEdit *m_repeats;
    QLineEdit *m_delay;
    QLineEdit *m_words;
    bool m_isLoading = false;
};

} // namespace redial::ui
