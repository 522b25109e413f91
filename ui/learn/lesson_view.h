#pragma once

#include "core/lessons/lesson.h"
#include "ui/theme/colors.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace redial::ui {

class LessonStage;
class PolicyLine;
class TextLabel;

/// One lesson: its question and text, its knobs and run, and the verdict on its challenge.
class LessonView : public QWidget
{
    Q_OBJECT

public:
    /// `prediction` is the choice that the learner made before, if any.
    LessonView(Lesson lesson, const QString &prediction);
    ~LessonView() override;
    Q_DISABLE_COPY_MOVE(LessonView)

    void setMagnification(double factor);
    QStringList policies() const;
    void setPolicies(const QStringList &texts);

signals:
    void predicted(const QString &choice);
    void solved();

private:
    QWidget *makeReading(const QString &prediction);
    QWidget *makeKnobs();
    QWidget *makeChallenge();
    void followPolicies();
    void run();
    void judge(const QList<Measures> &measures);
    void say(const QString &text, std::optional<Tone> tone);

    Lesson m_lesson;
    QList<PolicyLine *> m_policies;
    QList<QComboBox *> m_knobs;
    QPushButton *m_run;
    LessonStage *m_stage;
    /// An invitation, or the stage once these policies have been run.
    QStackedWidget *m_screen;
    TextLabel *m_verdict;
    QWidget *m_reading = nullptr;
    /// It would give the answer away, so it waits for a prediction or a run.
    QWidget *m_text = nullptr;
};

} // namespace redial::ui
