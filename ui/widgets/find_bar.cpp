#include "ui/widgets/find_bar.h"

#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_undo.h"
#include "ui/widgets/window_keys.h"

#include <QLineEdit>
#include <QToolButton>

namespace redial::ui {

FindBar::FindBar(CodeEditor *editor) : m_editor(editor), m_query(new QLineEdit)
{
    keepOwnUndo(*m_query);
    m_query->setAccessibleName(tr("Text to find"));
    m_missing = new TextLabel(tr("No match"), Tone::Error);
    QToolButton *previous = makeIconButton("up", tr("Previous match"));
    QToolButton *next = makeIconButton("down", tr("Next match"));
    QToolButton *close = makeIconButton("close", tr("Close find"));
    setLayout(makeRow({m_query, m_missing, previous, next, close}, space::Tight));
    layout()->setContentsMargins(space::Small, space::Tight, space::Small, space::Tight);
    m_missing->hide();
    hide();

    const auto finder = [this](CodeEditor::Search search) {
        return [this, search] {
            if (m_elsewhere)
                emit searchWanted(m_query->text(), search);
            else
                showFound(m_query->text().isEmpty() || m_editor->findText(m_query->text(), search));
        };
    };
    connect(m_query, &QLineEdit::textEdited, this, [this, findHere = finder(CodeEditor::Search::Here)] {
        if (m_editor->length() <= CodeEditor::LargestLively)
            findHere();
    });
    connect(m_query, &QLineEdit::returnPressed, this, finder(CodeEditor::Search::Next));
    connect(next, &QToolButton::clicked, this, finder(CodeEditor::Search::Next));
    connect(previous, &QToolButton::clicked, this, finder(CodeEditor::Search::Previous));
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
}

void FindBar::open()
{
    const bool large = m_editor->length() > CodeEditor::LargestLively;
    m_query->setPlaceholderText(large ? tr("Find, in this letter case, with Enter") : tr("Find"));
    show();
    m_query->setFocus();
    m_query->selectAll();
}

void FindBar::showFound(bool found)
{
    m_missing->setVisible(!found);
}

bool FindBar::event(QEvent *event)
{
    return closesOnEscape(*event, [this] { dismiss(); }) || QWidget::event(event);
}

void FindBar::dismiss()
{
    (m_elsewhere ? m_elsewhere : m_editor)->setFocus();
    hide();
}

} // namespace redial::ui
