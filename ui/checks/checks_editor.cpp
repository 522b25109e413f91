#include "ui/checks/checks_editor.h"

#include "ui/checks/check_model.h"
#include "ui/checks/check_suggestions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/suggestion_popup.h"
#include "ui/widgets/variable_assist.h"

#include <QMenu>
#include <QToolButton>

namespace redial::ui {

ChecksEditor::ChecksEditor() : m_model(new CheckModel(this)), m_table(new FormTable(tr("Checks"), m_model))
{
    using Kind = CheckLine::Kind;
    m_table->setIconSize({space::Medium, space::Medium});
    m_table->setColumnWidth(CheckModel::Kind,
                            fontMetrics().horizontalAdvance(CheckModel::titleOf(Kind::Capture))
                                + 3 * space::Large);
    QToolButton *poll = makeStarter(tr("Poll"), {Kind::Until, "$.state == \"done\""}, "state");
    connect(poll, &QToolButton::clicked, this, &ChecksEditor::pollAdded);
    QHBoxLayout *starters =
        makeRow({makeCaption(tr("Add")), makeStarter(tr("Status"), {Kind::Expect, "status == 200"}, "200"),
                 makeStarter(tr("Header"), {Kind::Expect, "header Content-Type contains json"}, "json"),
                 makeStarter(tr("JSONPath"), {Kind::Expect, "$.id exists"}, "id"), poll,
                 makeStarter(tr("Capture"), {Kind::Capture, "id = $.id"}, "id"), nullptr},
                space::Tight);
    setLayout(makeColumn({m_table, wrap(starters, {space::Small, 0, 0, 0})}));
    layout()->setContentsMargins(space::Small, 0, space::Small, 0);

    connect(m_model, &CheckModel::edited, this, &ChecksEditor::changed);
    connect(m_table, &FormTable::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == CheckModel::Kind)
            offerKinds(index);
        // This shows how to begin an empty row. Tab only passes through, and must not be caught there.
        else if (index.column() == CheckModel::Text)
            emit textClicked(QPrivateSignal());
    });
    connect(m_table, &FormTable::editorOpened, this, &ChecksEditor::suggestIn);
}

QList<CheckLine> ChecksEditor::checks() const
{
    return m_model->checks();
}

void ChecksEditor::setChecks(const QList<CheckLine> &checks)
{
    m_model->setChecks(checks);
}

void ChecksEditor::setVariables(VariableSource *source)
{
    m_table->setVariables(source);
}

void ChecksEditor::setResults(const QList<CheckResult> &results)
{
    m_model->setResults(results);
}

QToolButton *ChecksEditor::makeStarter(const QString &title, const CheckLine &line, const QString &part)
{
    QToolButton *button = makeTextButton(title);
    button->setFont(smallFont());
    button->setAccessibleName(tr("Add a check: %1").arg(title));
    button->setToolTip(CheckModel::titleOf(line.kind) + u' ' + line.text);
    connect(button, &QToolButton::clicked, this, [this, line, part] {
        const int row = m_model->rowCount() - 1;
        m_model->change(row, line);
        const QModelIndex cell = m_model->index(row, CheckModel::Text);
        m_table->setCurrentIndex(cell);
        m_table->scrollTo(cell);
        m_table->edit(cell);
        if (auto *editor = qobject_cast<QLineEdit *>(m_table->indexWidget(cell)))
            focusSpan(*editor, line.text.indexOf(part), part.size());
    });
    return button;
}

void ChecksEditor::offerKinds(const QModelIndex &index)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](CheckLine::Kind kind, const QString &meaning) {
        QAction *action = menu->addAction(tr("%1: %2").arg(CheckModel::titleOf(kind), meaning));
        connect(action, &QAction::triggered, this, [this, kind, cell = QPersistentModelIndex(index)] {
            if (!cell.isValid())
                return;
            CheckLine line = m_model->lineAt(cell.row());
            line.kind = kind;
            m_model->change(cell.row(), line);
        });
        if (kind == m_model->lineAt(index.row()).kind)
            menu->setActiveAction(action);
    };
    add(CheckLine::Kind::Expect, tr("the final response must pass"));
    add(CheckLine::Kind::Until, tr("send again until it passes"));
    add(CheckLine::Kind::Capture, tr("keep a value as a variable"));
    menu->popup(m_table->viewport()->mapToGlobal(m_table->visualRect(index).bottomLeft()));
}

void ChecksEditor::suggestIn(QLineEdit *editor, const QModelIndex &index)
{
    auto *popup = new SuggestionPopup(*editor);
    const auto suggest = [this, editor, popup, cell = QPersistentModelIndex(index)] {
        QList<PickItem> items;
        if (editor->hasFocus() && editor->cursorPosition() == editor->text().size()
            && !editor->hasSelectedText()) {
            for (const CheckSuggestion &choice :
                 suggestForCheck(editor->text(), m_model->lineAt(cell.row()).kind)) {
                items.append(
                    {.title = choice.word, .detail = choice.meaning, .run = [editor, text = choice.text] {
                         editor->selectAll();
                         editor->insert(text);
                     }});
            }
        }
        popup->offer(items, caretRectOf(*editor));
    };
    connect(editor, &QLineEdit::textEdited, popup, suggest);
    connect(this, &ChecksEditor::textClicked, popup, suggest);
}

} // namespace redial::ui
