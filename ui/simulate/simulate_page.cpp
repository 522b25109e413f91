#include "ui/simulate/simulate_page.h"

#include "core/compare/figure_text.h"

#include "ui/playback/simulation_charts.h"
#include "ui/simulate/result_table.h"
#include "ui/simulate/simulation_form.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_undo.h"

#include <QComboBox>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace redial::ui {

namespace {

/// The page shows fields, and no lines.
QString describeInForm(const SetupProblem &problem)
{
    for (qsizetype place = 0; place < MostSimulatedPolicies; ++place) {
        if (problem.key == policyKeyFor(place))
            return SimulatePage::tr("Policy %1: %2").arg(letterOf(place), problem.diagnostic.message);
    }
    return describeProblem(problem);
}

} // namespace

SimulatePage::SimulatePage(Workspace &workspace, SharedDocument document)
    : DocumentPage(workspace, std::move(document)), m_scenarios(makeCombo()), m_summary(makeCaption({})),
      m_run(new QPushButton(tr("Cancel"))), m_form(new SimulationForm), m_note(makeCaption({})),
      m_charts(new SimulationCharts), m_table(new ResultTable)
{
    m_note->setAccessibleName(tr("Problem with the simulation"));
    m_note->setTone(Tone::Error);
    m_note->setWordWrap(true);
    m_note->setContentsMargins(space::Large, space::Small, space::Medium, space::Small);
    QWidget *inputs = wrap(makeColumn({makeScrollable(m_form), m_note}));
    QSplitter *columns = makeKeptSplitter("simulate", Qt::Horizontal, inputs, m_charts, {410, 660});
    columns->setStretchFactor(1, 1);
    QVBoxLayout *body = makeColumn({columns, makeRule(), m_table});
    body->setStretchFactor(columns, 1);
    arrange(makeBar(), wrap(body));
    leaveUndoToWindow(*m_form);

    connect(m_form, &SimulationForm::edited, this, &SimulatePage::setValue);
    connect(m_charts, &SimulationCharts::simulationFinished, this,
            [this] { m_table->fill(m_charts->simulated()); });
    connect(m_charts, &SimulationCharts::runningChanged, this, &SimulatePage::showRunning);
    connect(m_charts, &ChartPanel::failed, this, &SimulatePage::showError);
    SimulatePage::load();
    showRunning();
}

Place SimulatePage::place() const
{
    return {&workspace(), Place::Kind::File, document().path()};
}

void SimulatePage::load()
{
    const SetupText text = simulationText(document().file().text);
    const SetupSection &section = text.sections().first();
    const Result<const ModelScenario *> scenario = findScenario(section.value(u"scenario"));
    m_scenarios->setCurrentIndex(scenario ? static_cast<int>((*scenario)->model.kind) : -1);
    m_summary->setText(scenario ? (*scenario)->summary : QString());
    m_form->load(section, scenario ? *scenario : nullptr);
    banner().hide();

    const Result<Simulation, SetupProblem> simulation = compileSimulation(text);
    m_note->showText(simulation ? QString() : describeInForm(simulation.error()));
    // What they show is of an earlier text.
    m_charts->setEnabled(simulation.has_value());
    m_table->setEnabled(simulation.has_value());
    if (!simulation)
        return m_charts->cancel();
    m_seed = simulation->seed;
    m_charts->run(*simulation);
}

QWidget *SimulatePage::makeBar()
{
    m_scenarios->setAccessibleName(tr("Scenario"));
    for (const ModelScenario &scenario : modelScenarios())
        m_scenarios->addItem(capitalized(scenario.name.toString()).replace(u'-', u' '));
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_run->setFixedWidth(m_run->sizeHint().width());
    QToolButton *shuffle = makeTextButton(tr("New draws"));
    QToolButton *copy = makeTextButton(tr("Save a copy…"));
    copy->setToolTip(tr("As a .sim file in the workspace"));

    connect(m_scenarios, &QComboBox::activated, this, [this](int index) {
        document().replaceText({sampleSimulation(modelScenarios()[index])});
        banner().showMessage(
            tr("These are the scenario's own settings. Undo (Ctrl+Z) brings the last ones back."),
            Tone::Neutral, {});
    });
    connect(shuffle, &QToolButton::clicked, this,
            [this] { setValue(u"seed"_s, QString::number(m_seed + 1)); });
    connect(copy, &QToolButton::clicked, this, [this] { emit saveAsWanted(document().file().text); });
    connect(m_run, &QPushButton::clicked, this, [this] {
        if (!m_charts->isRunning())
            return load();
        m_charts->clear();
        m_table->fill({});
    });
    QHBoxLayout *row = makeRow({m_scenarios, m_summary, shuffle, copy, m_run});
    row->setStretchFactor(m_summary, 1);
    return wrap(row, {space::Large, space::Small, space::Large, space::Small});
}

void SimulatePage::setValue(const QString &key, const QString &value)
{
    document().replaceText({simulationText(document().file().text).withValue(0, key, value)},
                           Document::Edit::InForm);
}

void SimulatePage::showRunning()
{
    m_run->setText(m_charts->isRunning() ? tr("Cancel") : tr("Run"));
}

} // namespace redial::ui
