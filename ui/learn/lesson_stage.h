#pragma once

#include "core/lessons/lesson.h"

#include <QWidget>

namespace redial::ui {

class PlayoutView;
class SequenceDiagram;
class SimulationCharts;

/// Runs a lesson's policies, against the lab or in the simulator, and draws what they do.
class LessonStage : public QWidget
{
    Q_OBJECT

public:
    /// The lesson must outlive it.
    explicit LessonStage(const Lesson &lesson);

    void run(const QStringList &texts, const QList<Policy> &policies);
    void stop();
    /// Also empties a simulation's charts, which would otherwise stay until the next has run.
    void clear();
    bool isRunning() const;
    void setMagnification(double factor);

signals:
    void runningChanged();
    /// With each policy's. Not for a run that was stopped.
    void finished(const QList<redial::Measures> &measures);
    void failed(const QString &message);

private:
    QWidget *makeSoloView();
    QWidget *makeCrowdView();
    void showSequence();
    void concludeSolo();

    const Lesson &m_lesson;
    QList<Policy> m_policies;
    /// Either these two or the charts are null.
    PlayoutView *m_timelines = nullptr;
    SequenceDiagram *m_diagram = nullptr;
    SimulationCharts *m_charts = nullptr;
    qsizetype m_diagrammed = 0;
};

} // namespace redial::ui
