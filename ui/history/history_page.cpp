#include "ui/history/history_page.h"

#include "ui/history/entry_delegate.h"
#include "ui/history/history_model.h"
#include "ui/history/selection_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>

namespace redial::ui {

HistoryPage::HistoryPage(History &history)
    : m_history(history), m_model(new HistoryModel(history, this)), m_banner(new Banner),
      m_search(new QLineEdit), m_delete(makeTextButton(tr("Delete"))),
      m_clear(makeTextButton(tr("Clear all"))), m_table(new FlatTable(tr("Past runs"), m_model)),
      m_note(makeEmptyNote({})), m_listOrNote(new QStackedWidget), m_selection(new SelectionView(history))
{
    QSplitter *splitter = makeSplitter(Qt::Horizontal, makeList(), m_selection, {310, 750});
    QVBoxLayout *column = makeColumn({m_banner, splitter});
    column->setStretchFactor(splitter, 1);
    setLayout(column);
    useSurface(*this);
    setFocusProxy(m_search);
    addShortcuts();

    connect(&history, &History::changed, this, &HistoryPage::refreshIfShown);
    connect(m_model, &HistoryModel::answered, this, &HistoryPage::showAnswer);
    connect(m_search, &QLineEdit::textChanged, m_model, &HistoryModel::search);
    connect(m_search, &QLineEdit::returnPressed, this, &HistoryPage::enterList);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &HistoryPage::showSelection);
    connect(m_selection, &SelectionView::sendAgain, this, &HistoryPage::sendAgain);
    connect(m_selection, &SelectionView::failed, m_banner, qOverload<const QString &>(&Banner::showMessage));
    connect(m_delete, &QAbstractButton::clicked, this, &HistoryPage::deleteSelected);
    connect(m_clear, &QAbstractButton::clicked, this, [this] {
        confirm(tr("Erase every run of every workspace from the history? This cannot be undone."),
                tr("Erase all"), [this] { m_history.clear(); });
    });
    showSelection();
}

void HistoryPage::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

bool HistoryPage::event(QEvent *event)
{
    // Another instance may have added runs in the meantime.
    if (event->type() == QEvent::Show || event->type() == QEvent::WindowActivate)
        refreshIfShown();
    return QWidget::event(event);
}

QWidget *HistoryPage::makeList()
{
    m_search->setAccessibleName(tr("Search history"));
    m_search->setPlaceholderText(tr("Search by name, URL or status"));
    m_search->setClearButtonEnabled(true);
    m_search->setMaxLength(1000);

    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setItemDelegate(new EntryDelegate(this));
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->horizontalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(EntryDelegate::rowHeight());
    m_listOrNote->addWidget(m_table);
    m_listOrNote->addWidget(m_note);
    const QMargins margins(space::Small, space::Small, space::Small, space::Small);
    return wrap(makeColumn({wrap(makeRow({m_search}), margins), m_listOrNote, makeRule(),
                            wrap(makeRow({m_delete, nullptr, m_clear}), margins / 2)}));
}

void HistoryPage::addShortcuts()
{
    const auto add = [this](const QKeySequence &keys, QWidget *widget, void (HistoryPage::*act)()) {
        new QShortcut(keys, widget, this, act, Qt::WidgetShortcut);
    };
    add(Qt::Key_Down, m_search, &HistoryPage::enterList);
    add(Qt::Key_Delete, m_table, &HistoryPage::deleteSelected);
}

void HistoryPage::refreshIfShown()
{
    if (isVisible())
        m_model->refresh();
}

void HistoryPage::showAnswer()
{
    const bool isSearching = !m_search->text().trimmed().isEmpty();
    const bool isEmpty = m_model->rowCount() == 0;
    QString note = m_model->problem();
    QString hint;
    if (!isEmpty) {
        hint = tr("Select a run to open it. Ctrl+click a second to compare their responses.");
    } else if (note.isEmpty() && isSearching) {
        note = tr("No run matches. Try fewer words.");
    } else if (note.isEmpty()) {
        hint = tr("No runs yet. Each request that you send is kept here with its timeline.\n"
                  "Press %1 to start one.")
                   .arg(QKeySequence(QKeySequence::New).toString(QKeySequence::NativeText));
    }
    m_note->setText(note);
    m_selection->setHint(hint);
    m_listOrNote->setCurrentWidget(isEmpty ? static_cast<QWidget *>(m_note) : m_table);
    m_clear->setEnabled(!isEmpty || isSearching);
}

QList<HistoryId> HistoryPage::selectedIds() const
{
    QList<HistoryId> ids;
    for (const QItemSelectionRange &range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            ids.append(m_model->entryAt(row).id);
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

void HistoryPage::showSelection()
{
    const QList<HistoryId> ids = selectedIds();
    m_delete->setEnabled(!ids.isEmpty());
    m_selection->showRuns(ids);
}

void HistoryPage::enterList()
{
    if (m_model->rowCount() == 0)
        return;
    m_table->setFocus();
    m_table->selectRow(0);
}

void HistoryPage::deleteSelected()
{
    const QList<HistoryId> ids = selectedIds();
    if (ids.size() == 1) {
        m_history.remove(ids);
    } else if (!ids.isEmpty()) {
        const QString runs = counted(ids.size(), u"run");
        confirm(tr("Delete %1 from the history? This cannot be undone.").arg(runs), tr("Delete %1").arg(runs),
                [this, ids] { m_history.remove(ids); });
    }
}

void HistoryPage::confirm(const QString &question, const QString &verb, const std::function<void()> &act)
{
    const auto actAndReturn = [this, act] {
        act();
        m_search->setFocus();
    };
    m_banner->showMessage(question, Tone::Warning,
                          {{verb, actAndReturn}, {tr("Keep"), [this] { m_table->setFocus(); }}});
    // The keyboard lands on the safe answer.
    m_banner->findChildren<QPushButton *>().last()->setFocus();
}

} // namespace redial::ui
