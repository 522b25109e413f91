#include "ui/requests/code_panel.h"

#include "core/base/off_thread.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/tab_strip.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {
namespace {

struct CodeTab {
    const char *title;
    CodeTarget target;
    CodeEditor::Language language;
};

constexpr auto CodeTabs = std::to_array<CodeTab>({
    {"curl", CodeTarget::Curl, CodeEditor::Language::Shell},
    {"Python", CodeTarget::Python, CodeEditor::Language::Python},
    {"JavaScript", CodeTarget::JavaScript, CodeEditor::Language::JavaScript},
    {"C#", CodeTarget::CSharp, CodeEditor::Language::CSharp},
    {"k6", CodeTarget::K6, CodeEditor::Language::JavaScript},
});

} // namespace

CodePanel::CodePanel(Source source)
    : m_source(std::move(source)), m_languages(new TabStrip(tr("Languages"))),
      m_copy(new QPushButton(tr("Copy"))), m_problem(new TextLabel({}, Tone::Error)),
      m_editor(new CodeEditor(tr("Code of the request")))
{
    for (const CodeTab &tab : CodeTabs)
        m_languages->addTitle(QString::fromLatin1(tab.title));
    m_copy->setAccessibleName(tr("Copy the code"));
    m_copy->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Copied")) + 2 * space::Large);
    m_problem->setWordWrap(true);
    m_problem->setContentsMargins(space::Large, space::Small, space::Large, space::Small);
    m_problem->hide();
    m_editor->setReadOnly(true);
    m_editor->setWrapIndentMode(QsciScintilla::WrapIndentIndented);
    QToolButton *close = makeIconButton("close", tr("Close the code"));
    QHBoxLayout *header = makeRow({m_languages, m_copy, close});
    header->setStretchFactor(m_languages, 1);
    QVBoxLayout *column =
        makeColumn({wrap(header, {space::Tight, 0, space::Small, 0}), makeRule(), m_problem, m_editor});
    column->setStretchFactor(m_editor, 1);
    setLayout(column);

    m_soon.setSingleShot(true);
    m_soon.setInterval(std::chrono::milliseconds(60));
    connect(&m_soon, &QTimer::timeout, this, &CodePanel::showCode);
    connect(m_languages, &QTabBar::currentChanged, this, &CodePanel::showCode);
    connect(close, &QToolButton::clicked, this, &CodePanel::closeWanted);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_code);
        m_copy->setText(tr("Copied"));
    });
}

void CodePanel::refresh()
{
    if (isVisible())
        m_soon.start();
}

void CodePanel::showEvent(QShowEvent *event)
{
    showCode();
    QWidget::showEvent(event);
}

void CodePanel::showCode()
{
    const Result<CodeRequest, SendProblem> request = m_source();
    const CodeTab tab = CodeTabs.at(m_languages->currentIndex());
    m_problem->showText(request ? QString() : request.error().diagnostic.message);
    m_copy->setText(tr("Copy"));
    runOffThread(
        this, [request, tab] { return request ? codeFor(*request, tab.target) : QString(); },
        [this, tab, generation = ++m_generation](const QString &code) {
            if (generation != m_generation)
                return;
            m_code = code;
            m_copy->setEnabled(!code.isEmpty());
            const int top = m_editor->firstVisibleLine();
            // One long line would take seconds to lay out.
            constexpr qsizetype LongestShown = 64 << 10;
            m_editor->present(code.size() > LongestShown
                                  ? (code.left(LongestShown) + tr("…\n\nCopy takes all of it.")).toUtf8()
                                  : code.toUtf8(),
                              tab.language);
            m_editor->setFirstVisibleLine(top);
        });
}

} // namespace redial::ui
