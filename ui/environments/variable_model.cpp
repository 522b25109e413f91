#include "ui/environments/variable_model.h"

#include "core/checks/capture.h"
#include "ui/environments/environment_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/flat_table.h"

namespace redial::ui {

void VariableModel::setVariables(const QList<EnvironmentVariable> &variables)
{
    beginResetModel();
    m_variables = variables;
    m_problems = problemsOf(variables);
    endResetModel();
}

int VariableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_variables.size()) + 1;
}

int VariableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags VariableModel::flags(const QModelIndex &index) const
{
    if (index.column() == Name || index.column() == Value)
        return Qt::ItemIsEnabled | Qt::ItemIsEditable;
    if (!index.isValid() || index.row() == m_variables.size())
        return {};
    return index.column() == Remove ? Qt::ItemIsEnabled : Qt::ItemIsEnabled | Qt::ItemIsUserCheckable;
}

QVariant VariableModel::data(const QModelIndex &index, int role) const
{
    const EnvironmentVariable variable = m_variables.value(index.row());
    const auto choose = [&index](const std::array<QVariant, ColumnCount> &cells) {
        return cells.at(index.column());
    };
    const bool real = index.row() < m_variables.size();
    const auto ifReal = [real](const QVariant &value) { return real ? value : QVariant(); };
    const QVariant none;

    switch (index.isValid() ? role : -1) {
    case Qt::DisplayRole:
    case Qt::EditRole: return choose({variable.name, variable.value, ifReal(tr("Secret")), none});
    case Qt::FontRole: return index.column() <= Value ? codeFont() : none;
    case Qt::CheckStateRole:
        return choose({none, none, ifReal(variable.isSecret ? Qt::Checked : Qt::Unchecked), none});
    case Qt::AccessibleDescriptionRole: return choose({tr("Name"), tr("Value"), none, none});
    case Qt::AccessibleTextRole:
        return choose(
            {none, variable.isSecret ? tr("Secret value") : none, none, ifReal(tr("Remove this variable"))});
    case Qt::ToolTipRole:
        return choose({none, none, ifReal(tr("Keep it in the private file, and mask it")),
                       ifReal(tr("Remove this variable"))});
    case FormTable::PlaceholderRole:
        return real ? none : choose({tr("Add a variable…"), QString(), none, none});
    case FormTable::SecretRole: return index.column() == Value && variable.isSecret;
    case FormTable::NoteRole:
        return index.column() == Name ? QVariant::fromValue(FormTable::Note{m_problems.value(index.row())})
                                      : none;
    default: return {};
    }
}

bool VariableModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || data(index, role) == value)
        return false;
    const bool names = index.column() == Name;
    const QString text = names ? value.toString().trimmed() : value.toString();
    if (names && text == index.data().toString())
        return false;
    if (index.row() == m_variables.size()) {
        beginInsertRows({}, index.row() + 1, index.row() + 1);
        m_variables.emplace_back();
        endInsertRows();
        m_undecided = index;
    }
    EnvironmentVariable &variable = m_variables[index.row()];
    const bool isUndecided = m_undecided.row() == index.row();
    if (role == Qt::CheckStateRole) {
        variable.isSecret = value.toInt() == Qt::Checked;
        m_undecided = QModelIndex();
    } else {
        (names ? variable.name : variable.value) = text;
        // A value that has been masked is never published by a change of its name.
        if (names && isUndecided)
            variable.isSecret = soundsSecret(text) || (variable.isSecret && !variable.value.isEmpty());
    }
    emit dataChanged(index.siblingAtColumn(Name), index.siblingAtColumn(Remove));
    judgeNames();
    emit edited();
    return true;
}

bool VariableModel::removeRows(int row, int count, const QModelIndex &parent)
{
    if (row < 0 || row + count > m_variables.size())
        return false;
    beginRemoveRows(parent, row, row + count - 1);
    m_variables.remove(row, count);
    m_problems.remove(row, count);
    endRemoveRows();
    judgeNames();
    emit edited();
    return true;
}

void VariableModel::judgeNames()
{
    const QStringList before = std::exchange(m_problems, problemsOf(m_variables));
    for (int row = 0; row < m_problems.size(); ++row) {
        if (m_problems.at(row) != before.value(row))
            emit dataChanged(index(row, Name), index(row, Name));
    }
}

} // namespace redial::ui
