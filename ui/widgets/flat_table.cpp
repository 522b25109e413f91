#include "ui/widgets/flat_table.h"

#include "ui/theme/theme.h"
#include "ui/theme/tooltip.h"
#include "ui/widgets/form_delegate.h"
#include "ui/widgets/variable_assist.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace redial::ui {

FlatTable::FlatTable(const QString &name, QAbstractItemModel *model)
{
    setAccessibleName(name);
    QTableView::setModel(model);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + space::Medium);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMinimumSectionSize(space::Large);
    horizontalHeader()->setStretchLastSection(true);
}

void FlatTable::useAsSummary()
{
    setEditTriggers(NoEditTriggers);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + space::Small);
}

void FlatTable::fitHeightToRows()
{
    setFixedHeight(horizontalHeader()->sizeHint().height()
                   + model()->rowCount() * verticalHeader()->defaultSectionSize());
}

QString FlatTable::shownText(const QModelIndex &index) const
{
    return index.data().toString();
}

void FlatTable::keyPressEvent(QKeyEvent *event)
{
    if (!event->matches(QKeySequence::Copy) || !currentIndex().isValid()) {
        QTableView::keyPressEvent(event);
        return;
    }
    QStringList cells;
    for (int column = 0; column < model()->columnCount(); ++column)
        cells.append(shownText(currentIndex().siblingAtColumn(column)));
    QGuiApplication::clipboard()->setText(cells.join(u'\t').trimmed());
}

bool FlatTable::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QTableView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    showPlainToolTip(help->globalPos(), tipAt(help->pos()), viewport());
    return true;
}

QString FlatTable::tipAt(const QPoint &point) const
{
    const QModelIndex index = indexAt(point);
    const QString tip = index.data(Qt::ToolTipRole).toString();
    return tip.isEmpty() ? shownText(index) : tip;
}

FormTable::FormTable(const QString &name, QAbstractItemModel *model)
    : FlatTable(name, model), m_delegate(new FormDelegate(*this))
{
    setItemDelegate(m_delegate);
    setSelectionMode(NoSelection);
    setSelectionBehavior(SelectItems);
    setEditTriggers(EditKeyPressed | AnyKeyPressed);

    // The first column turns a row off, and the last removes it.
    const int last = model->columnCount() - 1;
    QHeaderView *header = horizontalHeader();
    header->hide();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(QHeaderView::Stretch);
    for (int column = 0; column <= last; ++column) {
        if (model->index(0, column).flags().testFlag(Qt::ItemIsEditable))
            continue;
        header->setSectionResizeMode(column, QHeaderView::Fixed);
        header->resizeSection(column, column == 0 || column == last ? 30 : 80);
    }
    connect(this, &QTableView::clicked, this, [this, last](const QModelIndex &index) {
        if (index.column() == last)
            this->model()->removeRow(index.row());
        else if (index.flags().testFlag(Qt::ItemIsEditable) && state() != EditingState)
            edit(index);
    });

    const auto fitAll = [this] { fitRows(0, this->model()->rowCount() - 1); };
    // A stretched column tells of its new width before it has it.
    connect(header, &QHeaderView::sectionResized, this, fitAll, Qt::QueuedConnection);
    connect(model, &QAbstractItemModel::modelReset, this, fitAll);
    connect(model, &QAbstractItemModel::rowsInserted, this,
            [this](const QModelIndex & /*parent*/, int from, int to) { fitRows(from, to); });
    connect(model, &QAbstractItemModel::dataChanged, this,
            [this](const QModelIndex &from, const QModelIndex &to) { fitRows(from.row(), to.row()); });
}

void FormTable::setVariables(VariableSource *source)
{
    if (m_variables)
        m_variables->disconnect(viewport());
    m_variables = source;
    if (source)
        connect(source, &VariableSource::changed, viewport(), qOverload<>(&QWidget::update));
    if (auto *editor = qobject_cast<QLineEdit *>(indexWidget(currentIndex())))
        assistVariables(*editor, source);
    viewport()->update();
}

void FormTable::setRevealed(bool revealed)
{
    m_revealed = revealed;
    viewport()->update();
}

QString FormTable::shownText(const QModelIndex &index) const
{
    const QString text = FlatTable::shownText(index);
    // Always as many dots, so that the length stays secret too.
    return isMasked(index) && !text.isEmpty() ? QString(8, u'\u2022') : text;
}

QString FormTable::tipAt(const QPoint &point) const
{
    const QModelIndex index = indexAt(point);
    if (isMasked(index))
        return {};
    const QString meaning = m_delegate->variableTipAt(index, point.x());
    return meaning.isEmpty() ? FlatTable::tipAt(point) : meaning;
}

void FormTable::keyPressEvent(QKeyEvent *event)
{
    const QModelIndex index = currentIndex();
    const bool editable = index.flags().testFlag(Qt::ItemIsEditable);
    const bool activates =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (editable && (event->matches(QKeySequence::Paste) || event->matches(QKeySequence::Delete))) {
        edit(index);
        QCoreApplication::sendEvent(indexWidget(index), event);
    } else if (activates && index.isValid() && !index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        emit clicked(index);
    } else {
        FlatTable::keyPressEvent(event);
    }
}

void FormTable::mouseDoubleClickEvent(QMouseEvent *event)
{
    // By now the next row has moved under the pointer, and would be removed too.
    if (columnAt(event->position().toPoint().x()) != model()->columnCount() - 1)
        FlatTable::mouseDoubleClickEvent(event);
}

QModelIndex FormTable::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    if (action != MoveNext && action != MovePrevious)
        return FlatTable::moveCursor(action, modifiers);
    const int columns = model()->columnCount();
    const int step = action == MoveNext ? 1 : -1;
    // A table that gets the focus with no current cell asks for the next, and shows no focus without one.
    const QModelIndex current = currentIndex();
    for (int cell = current.isValid() ? current.row() * columns + current.column() + step : 0;
         cell >= 0 && cell < model()->rowCount() * columns; cell += step) {
        if (const QModelIndex index = model()->index(cell / columns, cell % columns);
            index.flags().testFlag(Qt::ItemIsEditable))
            return index;
    }
    return {};
}

void FormTable::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    if (hint == QAbstractItemDelegate::RevertModelCache)
        model()->setData(currentIndex(), FormDelegate::textBefore(*editor));
    // The same hint comes when the current row has changed under the editor.
    const bool entered =
        hint == QAbstractItemDelegate::SubmitModelCache && editor == indexWidget(currentIndex());
    FlatTable::closeEditor(editor, entered ? QAbstractItemDelegate::EditNextItem : hint);
}

bool FormTable::isMasked(const QModelIndex &index) const
{
    return !m_revealed && index.data(SecretRole).toBool();
}

void FormTable::fitRows(int first, int last)
{
    for (int row = first; row <= last; ++row) {
        int height = 0;
        for (int column = 0; column < model()->columnCount(); ++column)
            height = std::max(height, m_delegate->heightOf(model()->index(row, column)));
        setRowHeight(row, height);
    }
}

} // namespace redial::ui
