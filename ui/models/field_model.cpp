#include "ui/models/field_model.h"

#include "core/run/masking.h"

#include <QRegularExpression>

namespace redial::ui {

bool holdsCredential(const Field &field)
{
    static const QRegularExpression onlyVariables(uR"(^(\w+ +)?(\{\{[^{}]*\}\}[ :]*)*$)"_s);
    return isCredentialHeader(field.name.trimmed().toUtf8())
           && !field.value.trimmed().contains(onlyVariables);
}

void FieldModel::setFields(const QList<Field> &fields)
{
    if (fields == m_fields)
        return;
    beginResetModel();
    m_fields = fields;
    endResetModel();
}

qsizetype FieldModel::activeCount() const
{
    return std::ranges::count_if(m_fields,
                                 [](const Field &field) { return field.enabled && !field.isBlank(); });
}

int FieldModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_fields.size()) + 1;
}

int FieldModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags FieldModel::flags(const QModelIndex &index) const
{
    if (index.column() == Name || index.column() == Value)
        return Qt::ItemIsEnabled | Qt::ItemIsEditable;
    if (!index.isValid() || index.row() == m_fields.size())
        return {};
    return index.column() == Remove ? Qt::ItemIsEnabled : Qt::ItemIsEnabled | Qt::ItemIsUserCheckable;
}

QVariant FieldModel::data(const QModelIndex &index, int role) const
{
    const bool real = index.row() < m_fields.size();
    const Field field = m_fields.value(index.row());
    const auto choose = [&index](const std::array<QVariant, ColumnCount> &cells) {
        return cells.at(index.column());
    };
    const auto tick = [real](bool on) {
        return real ? QVariant(on ? Qt::Checked : Qt::Unchecked) : QVariant();
    };
    const auto ifReal = [real](const QString &text) { return real ? QVariant(text) : QVariant(); };
    const QVariant none;

    switch (index.isValid() ? role : -1) {
    case Qt::DisplayRole:
    case Qt::EditRole: return choose({none, field.name, field.value, ifReal(tr("File")), none});
    case Qt::CheckStateRole: return choose({tick(field.enabled), none, none, tick(field.isFile), none});
    case Qt::AccessibleDescriptionRole: return choose({none, tr("Name"), tr("Value"), none, none});
    case PlaceholderRole: return real ? none : choose({none, tr("Add a row…"), QString(), none, none});
    case Qt::AccessibleTextRole:
        // With no text of its own, a screen reader would speak what the table masks.
        if (index.column() == Value && holdsCredential(field))
            return tr("Secret value");
        [[fallthrough]];
    case Qt::ToolTipRole:
        return choose({ifReal(tr("Send this row")), none, none, ifReal(tr("The value is the path of a file")),
                       ifReal(tr("Remove this row"))});
    case SecretRole: return index.column() == Value && holdsCredential(field);
    default: return {};
    }
}

bool FieldModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || data(index, role) == value)
        return false;
    if (index.row() == m_fields.size()) {
        beginInsertRows({}, index.row() + 1, index.row() + 1);
        m_fields.emplace_back();
        endInsertRows();
    }
    Field &field = m_fields[index.row()];
    if (role == Qt::CheckStateRole)
        (index.column() == Enabled ? field.enabled : field.isFile) = value.toInt() == Qt::Checked;
    else
        (index.column() == Name ? field.name : field.value) = value.toString();
    emit dataChanged(index.siblingAtColumn(Enabled), index.siblingAtColumn(Remove));
    emit edited();
    return true;
}

bool FieldModel::removeRows(int row, int count, const QModelIndex &parent)
{
    if (row < 0 || row + count > m_fields.size())
        return false;
    beginRemoveRows(parent, row, row + count - 1);
    m_fields.remove(row, count);
    endRemoveRows();
    emit edited();
    return true;
}

} // namespace redial::ui
