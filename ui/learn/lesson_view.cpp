#include "ui/learn/lesson_view.h"

#include "core/compare/figure_text.h"
#include "core/retry/policy_text.h"
#include "ui/learn/lesson_stage.h"
#include "ui/playback/policy_line.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QShortcut>
#include <QStackedWidget>
#include <QToolButton>

namespace redial::ui {
namespace {

constexpr int ReadingWidth = 350;

TextLabel *makeParagraph(const QString &text, const QFont &font = {})
{
    auto *label = new TextLabel(text);
    label->setFont(font);
    label->setWordWrap(true);
    return label;
}

} // namespace

LessonView::LessonView(Lesson lesson, const QString &prediction)
    : m_lesson(std::move(lesson)), m_run(new QPushButton(tr("Run"))), m_stage(new LessonStage(m_lesson)),
      m_screen(new QStackedWidget), m_verdict(makeParagraph({}))
{
    m_reading = makeScrollable(makeReading(prediction));
    m_screen->addWidget(makeEmptyNote(
        m_lesson.isReal()
            ? tr("Press Run to see what happens.\nReal requests go to a lab on this machine.")
            : tr("Press Run to see what happens.\nIt runs in virtual time, so nothing is waited for.")));
    m_screen->addWidget(m_stage);
    QVBoxLayout *work = makeColumn({makeKnobs(), makeRule(), m_screen, makeRule(), makeChallenge()});
    work->setStretchFactor(m_screen, 1);
    setLayout(makeRow({m_reading, wrap(work)}, 0));
    setPolicies(m_lesson.policies);
    setMagnification(1);

    connect(m_run, &QPushButton::clicked, this, [this] { m_stage->isRunning() ? m_stage->stop() : run(); });
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this, &LessonView::run);
    connect(m_stage, &LessonStage::runningChanged, this,
            [this] { m_run->setText(m_stage->isRunning() ? tr("Stop") : tr("Run")); });
    connect(m_stage, &LessonStage::finished, this, &LessonView::judge);
    connect(m_stage, &LessonStage::failed, this,
            [this](const QString &message) { say(message, Tone::Error); });
}

LessonView::~LessonView()
{
    // It reads the lesson, which as a member would go before it.
    delete m_stage;
}

void LessonView::setMagnification(double factor)
{
    constexpr const char *Usual = "usualPointSize";
    QList<QWidget *> widgets = findChildren<QWidget *>();
    widgets.removeIf([this](const QWidget *widget) {
        return m_stage->isAncestorOf(widget) || (widget->layout() && !widget->inherits("QComboBox"));
    });
    for (QWidget *widget : std::as_const(widgets)) {
        if (!widget->property(Usual).isValid())
            widget->setProperty(Usual, widget->font().pointSizeF());
    }
    for (QWidget *widget : std::as_const(widgets)) {
        QFont font = widget->font();
        font.setPointSizeF(widget->property(Usual).toDouble() * factor);
        widget->setFont(font);
    }
    m_reading->setFixedWidth(qRound(ReadingWidth * std::min(factor, 1.25)));
    m_stage->setMagnification(factor);
}

QWidget *LessonView::makeReading(const QString &prediction)
{
    QVBoxLayout *column = makeColumn(
        {makeParagraph(m_lesson.title, headingFont()), makeParagraph(m_lesson.question, strongFont())},
        space::Medium);
    TextLabel *answer = makeParagraph({});
    answer->hide();
    QVBoxLayout *choices = makeColumn({}, space::Tight);
    for (const QString &choice : std::as_const(m_lesson.choices)) {
        auto *button = new QRadioButton(QString(choice).replace(u'&', u"&&"_s));
        choices->addWidget(button);
        connect(button, &QRadioButton::toggled, answer, [this, answer, choice](bool isOn) {
            if (!isOn)
                return;
            const QString &right = m_lesson.choices.at(m_lesson.rightChoice);
            answer->setTone(choice == right ? Tone::Success : Tone::Warning);
            answer->showText((choice == right ? tr("Right.") : tr("No: %1.").arg(right)) + u' '
                             + m_lesson.explanation);
            m_text->show();
            emit predicted(choice);
        });
    }
    column->addLayout(choices);
    column->addWidget(answer);
    m_text = wrap(makeColumn({makeRule()}, space::Medium));
    for (const QString &paragraph : std::as_const(m_lesson.paragraphs))
        m_text->layout()->addWidget(makeParagraph(paragraph));
    column->addWidget(m_text);
    m_text->hide();
    column->addStretch();
    QWidget *reading = wrap(column, {space::Large, space::Large, space::Large, space::Large});
    if (const qsizetype chosen = m_lesson.choices.indexOf(prediction); chosen >= 0)
        reading->findChildren<QRadioButton *>().at(chosen)->setChecked(true);
    return reading;
}

QWidget *LessonView::makeKnobs()
{
    QVBoxLayout *column = makeColumn({}, space::Tight);
    while (m_policies.size() < m_lesson.policies.size()) {
        PolicyLine *line = m_policies.emplace_back(new PolicyLine(m_policies.size()));
        column->addWidget(line);
        connect(line, &PolicyLine::edited, this, &LessonView::followPolicies);
        connect(&line->field(), &QLineEdit::returnPressed, this, &LessonView::run);
    }
    QHBoxLayout *row = makeRow({});
    for (const Lesson::Knob &knob : std::as_const(m_lesson.knobs)) {
        const QString name = m_policies.size() > 1 ? letterOf(knob.policy) + u' ' + knob.key : knob.key;
        QComboBox *choice = m_knobs.emplace_back(makeCombo());
        choice->setAccessibleName(name);
        choice->setMinimumWidth(60);
        choice->addItems(knob.values);
        row->addWidget(makeCaption(name));
        row->addWidget(choice);
        connect(choice, &QComboBox::textActivated, this, [this, knob](const QString &value) {
            m_policies[knob.policy]->setText(withPolicyKey(m_policies[knob.policy]->text(), knob.key, value));
            run();
        });
    }
    row->addStretch();
    row->addWidget(m_run);
    column->addLayout(row);
    return wrap(column, {space::Small, space::Medium, space::Large, space::Small});
}

QWidget *LessonView::makeChallenge()
{
    QToolButton *reset = makeTextButton(tr("Start again"));
    QToolButton *solution = makeTextButton(tr("Show a solution"));
    connect(reset, &QToolButton::clicked, this, [this] { setPolicies(m_lesson.policies); });
    connect(solution, &QToolButton::clicked, this, [this] { setPolicies(m_lesson.solution); });
    m_verdict->setAccessibleName(tr("Verdict"));
    QVBoxLayout *words = makeColumn(
        {makeParagraph(tr("Challenge: %1").arg(m_lesson.challenge), strongFont()), m_verdict}, space::Tight);
    QHBoxLayout *row = makeRow({wrap(words), wrap(makeColumn({reset, solution}))});
    row->setStretch(0, 1);
    return wrap(row, {space::Small, space::Small, space::Large, space::Small});
}

QStringList LessonView::policies() const
{
    QStringList texts;
    for (const PolicyLine *line : m_policies)
        texts.append(line->text());
    return texts;
}

void LessonView::setPolicies(const QStringList &texts)
{
    for (qsizetype place = 0; place < texts.size(); ++place)
        m_policies[place]->setText(texts[place]);
    m_stage->clear();
    m_screen->setCurrentIndex(0);
    followPolicies();
}

void LessonView::followPolicies()
{
    // A verdict must be of the policies that stand above it.
    m_stage->stop();
    for (qsizetype place = 0; place < m_knobs.size(); ++place) {
        const Lesson::Knob &knob = m_lesson.knobs.at(place);
        const QString text = m_policies[knob.policy]->text();
        const Result<Policy> policy = parsePolicy(text);
        const auto chosen = std::ranges::find_if(knob.values, [&](const QString &value) {
            const Result<Policy> turned = parsePolicy(withPolicyKey(text, knob.key, value));
            return policy && turned && *turned == *policy;
        });
        m_knobs[place]->setCurrentIndex(
            chosen == knob.values.end() ? -1 : static_cast<int>(chosen - knob.values.begin()));
    }
    say(tr("Run it to check."), Tone::Neutral);
}

void LessonView::run()
{
    followPolicies();
    QList<Policy> parsed;
    for (const PolicyLine *line : std::as_const(m_policies)) {
        const Result<Policy> policy = parsePolicy(line->text());
        if (!policy) {
            focusSpan(line->field(), policy.error().offset, policy.error().length);
            return say(policy.error().message, Tone::Error);
        }
        parsed.append(*policy);
    }
    m_text->show();
    m_screen->setCurrentWidget(m_stage);
    m_stage->run(policies(), parsed);
}

void LessonView::judge(const QList<Measures> &measures)
{
    QStringList findings;
    for (const Goal &goal : std::as_const(m_lesson.goals)) {
        const Measures &given = measures[goal.policy];
        const QString wanted = measures.size() > 1 ? letterOf(goal.policy) + u' ' + goal.text() : goal.text();
        findings.append(
            tr("%1 %2 (was %3)")
                .arg(goal.isMetBy(given) ? u"✓" : u"✗", wanted, describeMeasure(goal.measure, given)));
    }
    const bool isSolved = m_lesson.isSolvedBy(measures);
    say((isSolved ? tr("Solved.") : tr("Not yet.")) + u'\n' + findings.join(u'\n'),
        isSolved ? Tone::Success : Tone::Warning);
    if (isSolved)
        emit solved();
}

void LessonView::say(const QString &text, std::optional<Tone> tone)
{
    m_verdict->setTone(tone);
    m_verdict->setText(text);
}

} // namespace redial::ui
