#include "ui/widgets/flat_table.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/tooltip.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace redial::ui {
namespace {

constexpr auto TextBeforeProperty = "redialTextBefore";

class FormDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                          const QModelIndex &index) const override
    {
        auto *editor = new QLineEdit(parent);
        editor->setProperty(TextBeforeProperty, index.data(Qt::EditRole));
        editor->setMaxLength(std::numeric_limits<int>::max());
        editor->setAccessibleName(index.data(Qt::AccessibleDescriptionRole).toString());
        connect(editor, &QLineEdit::textEdited, this,
                [self = const_cast<FormDelegate *>(this), editor] { emit self->commitData(editor); });
        return editor;
    }

    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        // Setting the same text again would move the cursor.
        if (editor->property("text") != index.data(Qt::EditRole))
            QStyledItemDelegate::setEditorData(editor, index);
    }

    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex & /*index*/) const override
    {
        editor->setGeometry(option.rect);
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QRect cell = option.rect;
        painter->fillRect(cell.x(), cell.bottom(), cell.width(), 1, colors().hover);
        if (index.column() == index.model()->columnCount() - 1 && index.flags().testFlag(Qt::ItemIsEnabled))
            paintIcon(*painter, "close", QRect(cell.center() - QPoint(7, 7), QSize(16, 16)), colors().muted);
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->text.isEmpty() || index.siblingAtColumn(0).data(Qt::CheckStateRole) == Qt::Unchecked)
            option->palette.setColor(QPalette::Text, colors().muted);
        if (option->text.isEmpty()) {
            option->text = index.data(Qt::AccessibleDescriptionRole).toString();
            option->features |= QStyleOptionViewItem::HasDisplay;
        }
    }
};

} // namespace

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

void FlatTable::keyPressEvent(QKeyEvent *event)
{
    if (!event->matches(QKeySequence::Copy) || !currentIndex().isValid()) {
        QTableView::keyPressEvent(event);
        return;
    }
    QStringList cells;
    for (int column = 0; column < model()->columnCount(); ++column)
        cells.append(currentIndex().siblingAtColumn(column).data().toString());
    QGuiApplication::clipboard()->setText(cells.join(u'\t').trimmed());
}

bool FlatTable::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QTableView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QModelIndex index = indexAt(help->pos());
    const QString tip = index.data(Qt::ToolTipRole).toString();
    showPlainToolTip(help->globalPos(), tip.isEmpty() ? index.data().toString() : tip, viewport());
    return true;
}

FormTable::FormTable(const QString &name, QAbstractItemModel *model) : FlatTable(name, model)
{
    setItemDelegate(new FormDelegate(this));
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
}

void FormTable::keyPressEvent(QKeyEvent *event)
{
    const QModelIndex index = currentIndex();
    const bool editable = index.flags().testFlag(Qt::ItemIsEditable);
    const bool activates = event->key() == Qt::Key_Return || event->key() == Qt::Key_Space;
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
    for (int cell = currentIndex().row() * columns + currentIndex().column() + step;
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
        model()->setData(currentIndex(), editor->property(TextBeforeProperty));
    const bool entered = hint == QAbstractItemDelegate::SubmitModelCache;
    FlatTable::closeEditor(editor, entered ? QAbstractItemDelegate::EditNextItem : hint);
}

} // namespace redial::ui
