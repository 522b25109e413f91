#include "ui/lab/setup_editor.h"

#include "ui/lab/setup_fields.h"
#include "ui/lab/step_editor.h"
#include "ui/theme/flat_style.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/source_editor.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace redial::ui {
namespace {

constexpr QMargins FormMargins{space::Large, space::Medium, space::Medium, space::Medium};

} // namespace

SetupEditor::SetupEditor()
    : TabPanel(tr("Parts of the set-up")), m_routes(makeCombo()),
      m_match(makeCodeField(tr("Method and path"))), m_steps(new StepEditor),
      m_routeFields(new SetupFields(SetupKey::Scope::Route)),
      m_serverFields(new SetupFields(SetupKey::Scope::Lab)),
      m_source(new SourceEditor(tr("Set-up text"), SourceEditor::Syntax::Setup)), m_routesPage(makeRoutes()),
      m_serverPage(makeScrollable(wrap(makeColumn({m_serverFields, nullptr}), FormMargins)))
{
    addPage(tr("Routes"), m_routesPage);
    addPage(tr("Server"), m_serverPage);
    addPage(tr("Source"), m_source);

    connect(m_steps, &StepEditor::edited, this,
            [this](const QString &script) { emit edited(m_setup.withValue(m_section, u"script", script)); });
    connect(m_routeFields, &SetupFields::edited, this, [this](const QString &key, const QString &value) {
        emit edited(m_setup.withValue(m_section, key, value));
    });
    connect(m_serverFields, &SetupFields::edited, this, [this](const QString &key, const QString &value) {
        emit edited(m_setup.withValue(0, key, value));
    });
    connect(m_match, &QLineEdit::textEdited, this,
            [this](const QString &match) { emit edited(m_setup.withMatch(m_section, match)); });
    connect(m_source, &SourceEditor::edited, this, [this] { emit edited(m_source->content()); });
    connect(m_routes, &QComboBox::activated, this, [this](int index) {
        m_section = (index + 1) % m_routes->count();
        showRoute();
    });
}

void SetupEditor::load(const QByteArray &text, const std::optional<SetupProblem> &problem)
{
    const qsizetype routesBefore = m_setup.sections().size();
    m_setup = SetupText(text);
    m_problem = problem;
    const QList<SetupSection> &sections = m_setup.sections();
    // A set-up that comes with routes is about them.
    if (m_section >= sections.size() || (routesBefore == 1 && m_section == 0))
        m_section = std::min(std::max<qsizetype>(m_section, 1), sections.size() - 1);

    // In the order in which they are tried.
    QStringList titles;
    for (const SetupSection &section : sections.mid(1))
        titles.append(excerpt(section.match));
    m_routes->clear();
    m_routes->addItems(titles << (titles.isEmpty() ? tr("Every request") : tr("Any other request")));
    setRemark(m_routesPage, sections.size() > 1 ? QString::number(sections.size()) : QString());
    setRemark(m_serverPage, sections.first().find(u"upstream") ? tr("upstream") : QString());
    showRoute();
    m_serverFields->load(sections.first(), badKeyIn(0));
    m_source->setContent(text);
    m_source->setNotes(problem ? QList<SourceNote>{{problem->line, true, problem->diagnostic.message}}
                               : QList<SourceNote>());
}

void SetupEditor::showProblem()
{
    if (!m_problem)
        return;
    const auto key = std::ranges::find(setupKeys(), m_problem->key, &SetupKey::name);
    const bool isInMatch =
        m_problem->section > 0 && m_setup.sections()[m_problem->section].line == m_problem->line;
    if (isInMatch || (key != setupKeys().end() && key->scope == SetupKey::Scope::Route)) {
        m_section = m_problem->section;
        showRoute();
        showPage(m_routesPage);
    } else {
        showPage(key != setupKeys().end() && m_problem->section == 0 ? m_serverPage : m_source);
    }
}

QWidget *SetupEditor::makeRoutes()
{
    m_routes->setAccessibleName(tr("Route"));
    m_routes->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_match->setPlaceholderText(u"POST /orders/*"_s);
    QToolButton *add = makeIconButton("new", tr("Add a route"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton *remove = makeIconButton("close", tr("Remove this route"));
    m_matchRow = wrap(makeRow({makeCaption(tr("Matches")), m_match, remove}));
    QHBoxLayout *chooser = makeRow({m_routes, add});
    chooser->setStretchFactor(m_routes, 1);

    connect(add, &QToolButton::clicked, this, [this] {
        m_section = m_setup.sections().size();
        emit edited(m_setup.withRoute(u"GET /path"_s));
        focusSpan(*m_match, 0, m_match->text().size());
    });
    connect(remove, &QToolButton::clicked, this, [this] { emit edited(m_setup.withoutRoute(m_section)); });
    return makeScrollable(wrap(
        makeColumn({wrap(chooser), m_matchRow, makeRule(), m_steps, m_routeFields, nullptr}, space::Small),
        FormMargins));
}

void SetupEditor::showRoute()
{
    const SetupSection &section = m_setup.sections()[m_section];
    m_routes->setCurrentIndex(static_cast<int>(m_section == 0 ? m_routes->count() - 1 : m_section - 1));
    m_matchRow->setVisible(m_section > 0);
    if (m_match->text().trimmed() != section.match)
        m_match->setText(section.match);
    FlatStyle::setInvalid(*m_match, m_problem && m_problem->line == section.line);
    m_steps->setScript(section.value(u"script"));
    m_routeFields->load(section, badKeyIn(m_section));
}

QString SetupEditor::badKeyIn(qsizetype section) const
{
    return m_problem && m_problem->section == section ? m_problem->key : QString();
}

} // namespace redial::ui
