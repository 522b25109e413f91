#pragma once

#include "ui/compare/contest.h"

#include <QWidget>

class QButtonGroup;
class QToolButton;

namespace redial::ui {

class PolicyEditor;
class StepSlider;
class TextLabel;

/// Chooses one of the policies, and edits it.
class ContenderPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ContenderPanel(Contest &contest);

    qsizetype chosen() const { return m_chosen; }
    void choose(qsizetype place);

signals:
    void chosenChanged();
    void useWanted(const QString &policy);

private:
    QWidget *makeChooser();
    QWidget *makeSliders();
    void follow();

    Contest &m_contest;
    qsizetype m_chosen = 0;
    QButtonGroup *m_letters;
    QToolButton *m_add;
    QToolButton *m_remove;
    PolicyEditor *m_editor;
    StepSlider *m_attempts;
    StepSlider *m_delay;
    StepSlider *m_factor;
    TextLabel *m_critique;
};

} // namespace redial::ui
