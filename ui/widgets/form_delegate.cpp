#include "ui/widgets/form_delegate.h"

#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/tone_icons.h"
#include "ui/widgets/variable_assist.h"
#include "ui/widgets/variable_text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>

namespace redial::ui {
namespace {

constexpr auto TextBeforeProperty = "redialTextBefore";
constexpr int NoteIconSize = 14;
/// From a cell's edge to its text.
constexpr int CellInset = space::Small;
constexpr int NoteIndent = CellInset + NoteIconSize + space::Tight;

FormTable::Note noteOf(const QModelIndex &index)
{
    return index.data(FormTable::NoteRole).value<FormTable::Note>();
}

bool goesUnder(const FormTable::Note &note)
{
    return !note.text.isEmpty() && note.tone != Tone::Success;
}

QFont fontOf(const QModelIndex &index, const QWidget &table)
{
    const QVariant font = index.data(Qt::FontRole);
    return font.isValid() ? font.value<QFont>() : table.font();
}

} // namespace

FormDelegate::FormDelegate(FormTable &table) : QStyledItemDelegate(&table), m_table(table) {}

QVariant FormDelegate::textBefore(const QWidget &editor)
{
    return editor.property(TextBeforeProperty);
}

int FormDelegate::heightOf(const QModelIndex &index) const
{
    const int line = m_table.verticalHeader()->defaultSectionSize();
    const FormTable::Note note = noteOf(index);
    if (!goesUnder(note))
        return line;
    const QRect room(0, 0, m_table.columnWidth(index.column()) - NoteIndent, 0);
    return line + QFontMetrics(smallFont()).boundingRect(room, Qt::TextWordWrap, note.text).height()
           + space::Tight;
}

QString FormDelegate::variableTipAt(const QModelIndex &index, int x) const
{
    if (!m_table.variables())
        return {};
    VariableLine line(m_table.shownText(index), fontOf(index, m_table));
    line.anchor(0, m_table.visualRect(index).x() + CellInset);
    return line.tipAt(x, *m_table.variables());
}

QWidget *FormDelegate::createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                                    const QModelIndex &index) const
{
    auto *editor = new QLineEdit(parent);
    editor->setProperty(TextBeforeProperty, index.data(Qt::EditRole));
    editor->setMaxLength(std::numeric_limits<int>::max());
    editor->setFont(fontOf(index, m_table));
    editor->setAccessibleName(index.data(Qt::AccessibleDescriptionRole).toString());
    connect(editor, &QLineEdit::textEdited, this,
            [self = const_cast<FormDelegate *>(this), editor] { emit self->commitData(editor); });
    assistVariables(*editor, m_table.variables());
    emit m_table.editorOpened(editor, index);
    return editor;
}

void FormDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    // Setting the same text again would move the cursor.
    if (editor->property("text") != index.data(Qt::EditRole))
        QStyledItemDelegate::setEditorData(editor, index);
}

void FormDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                        const QModelIndex & /*index*/) const
{
    editor->setGeometry(firstLineOf(option).rect);
}

void FormDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                         const QModelIndex &index) const
{
    QStyleOptionViewItem content = option;
    content.rect = paintNote(*painter, option.rect, index);
    QStyledItemDelegate::paint(painter, content, index);
    painter->fillRect(option.rect.x(), option.rect.bottom(), option.rect.width(), 1, colors().hover);

    if (index.column() == index.model()->columnCount() - 1 && index.flags().testFlag(Qt::ItemIsEnabled))
        paintIcon(*painter, "close", QRect(content.rect.center() - QPoint(7, 7), QSize(16, 16)),
                  colors().muted);
    if (m_table.variables() && index.flags().testFlag(Qt::ItemIsEditable)) {
        VariableLine line(m_table.shownText(index), fontOf(index, m_table));
        line.anchor(0, content.rect.x() + CellInset);
        line.paint(*painter, content.rect.adjusted(0, 0, -CellInset, 0), *m_table.variables());
    }
}

void FormDelegate::initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    option->text = m_table.shownText(index).replace(u'\n', u' ');
    option->decorationPosition = QStyleOptionViewItem::Right;
    if (option->text.isEmpty() || index.siblingAtColumn(0).data(Qt::CheckStateRole) == Qt::Unchecked)
        option->palette.setColor(QPalette::Text, colors().muted);
    if (option->text.isEmpty()) {
        const QVariant placeholder = index.data(FormTable::PlaceholderRole);
        option->text =
            (placeholder.isValid() ? placeholder : index.data(Qt::AccessibleDescriptionRole)).toString();
        option->features |= QStyleOptionViewItem::HasDisplay;
    }
}

bool FormDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                               const QModelIndex &index)
{
    return QStyledItemDelegate::editorEvent(event, model, firstLineOf(option), index);
}

QStyleOptionViewItem FormDelegate::firstLineOf(QStyleOptionViewItem option) const
{
    option.rect.setHeight(m_table.verticalHeader()->defaultSectionSize());
    return option;
}

QRect FormDelegate::paintNote(QPainter &painter, const QRect &cell, const QModelIndex &index) const
{
    QRect line(cell.topLeft(), QSize(cell.width(), m_table.verticalHeader()->defaultSectionSize()));
    FormTable::Note note = noteOf(index);
    if (note.text.isEmpty())
        return line;
    const QFontMetrics metrics(smallFont());
    QRect area = cell.adjusted(0, line.height(), 0, 0);
    if (!goesUnder(note)) {
        note.text = metrics.elidedText(note.text, Qt::ElideRight, cell.width() / 4);
        line.setWidth(line.width() - NoteIndent - metrics.horizontalAdvance(note.text) - 1);
        area = cell.adjusted(line.width(), (line.height() - metrics.height()) / 2, 0, 0);
    }
    painter.save();
    paintIcon(painter, iconNameOf(note.tone),
              QRect(area.x() + CellInset, area.y() + (metrics.height() - NoteIconSize) / 2, NoteIconSize,
                    NoteIconSize),
              colors().of(note.tone));
    painter.setFont(smallFont());
    painter.setPen(colors().of(note.tone));
    painter.drawText(area.adjusted(NoteIndent, 0, 0, 0),
                     goesUnder(note) ? Qt::TextWordWrap : Qt::TextSingleLine, note.text);
    painter.restore();
    return line;
}

} // namespace redial::ui
