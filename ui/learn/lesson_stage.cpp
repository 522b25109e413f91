#include "ui/learn/lesson_stage.h"

#include "core/compare/figure_text.h"
#include "ui/learn/sequence_diagram.h"
#include "ui/playback/playout_view.h"
#include "ui/playback/simulation_charts.h"
#include "ui/widgets/controls.h"

namespace redial::ui {
namespace {

constexpr Seed LessonSeed = 1;

} // namespace

LessonStage::LessonStage(const Lesson &lesson) : m_lesson(lesson), m_diagrammed(lesson.goals.first().policy)
{
    setLayout(
        makeColumn({std::holds_alternative<Simulation>(lesson.stage) ? makeCrowdView() : makeSoloView()}));
}

void LessonStage::run(const QStringList &texts, const QList<Policy> &policies)
{
    m_policies = policies;
    if (m_charts) {
        Simulation simulation = std::get<Simulation>(m_lesson.stage);
        simulation.policies = policies;
        return m_charts->run(simulation);
    }
    const Trial &trial = std::get<Lesson::Solo>(m_lesson.stage).trial;
    std::vector<PlayoutView::Entry> entries;
    entries.reserve(policies.size());
    for (qsizetype place = 0; place < policies.size(); ++place)
        entries.push_back({texts[place], policies[place],
                           playOut(policies[place], trial, seededDraws(LessonSeed + place))});
    m_timelines->setEntries(std::move(entries), trial);
    if (!m_lesson.isReal())
        return concludeSolo();
    if (const std::optional<QString> problem = m_timelines->runForReal(LessonSeed))
        emit failed(*problem);
    emit runningChanged();
}

void LessonStage::stop()
{
    m_charts ? m_charts->cancel() : m_timelines->stop();
}

void LessonStage::clear()
{
    m_charts ? m_charts->clear() : m_timelines->stop();
}

bool LessonStage::isRunning() const
{
    return m_charts ? m_charts->isRunning() : m_timelines->isLive();
}

void LessonStage::setMagnification(double factor)
{
    for (ChartView *chart : findChildren<ChartView *>())
        chart->setMagnification(factor);
    // Beside it, the diagram leaves the timeline too little room at the full factor.
    if (m_diagram)
        m_diagram->setMagnification(std::min(factor, 1.25));
}

QWidget *LessonStage::makeSoloView()
{
    m_timelines = new PlayoutView;
    m_diagram = new SequenceDiagram;
    connect(m_timelines, &PlayoutView::refreshed, this, &LessonStage::showSequence);
    connect(m_timelines, &PlayoutView::realRunFinished, this, &LessonStage::concludeSolo);
    connect(m_timelines, &PlayoutView::picked, this, [this](qsizetype place) {
        m_diagrammed = place;
        showSequence();
    });
    return wrap(makeRow({m_diagram, m_timelines}, 0));
}

QWidget *LessonStage::makeCrowdView()
{
    m_charts = new SimulationCharts;
    connect(m_charts, &SimulationCharts::runningChanged, this, &LessonStage::runningChanged);
    connect(m_charts, &ChartPanel::failed, this, &LessonStage::failed);
    connect(m_charts, &SimulationCharts::simulationFinished, this, [this] {
        QList<Measures> measures;
        for (const SimulationResult &result : m_charts->simulated().results)
            measures.append(measuresOf(m_policies[result.policy], result));
        emit finished(measures);
    });
    return m_charts;
}

void LessonStage::showSequence()
{
    m_diagram->setRun(m_policies.size() > 1 ? tr("Client %1").arg(letterOf(m_diagrammed)) : tr("Client"),
                      std::get<Lesson::Solo>(m_lesson.stage).trial.method,
                      m_timelines->playoutOf(m_diagrammed));
}

void LessonStage::concludeSolo()
{
    emit runningChanged();
    QList<Measures> measures;
    for (const Policy &policy : std::as_const(m_policies)) {
        const Playout &playout = m_timelines->playoutOf(measures.size());
        if (playout.stop == StopReason::Cancelled)
            return;
        measures.append(measuresOf(policy, playout));
    }
    emit finished(measures);
}

} // namespace redial::ui
