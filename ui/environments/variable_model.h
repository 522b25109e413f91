#pragma once

#include "core/workspace/environments.h"

#include <QAbstractTableModel>

namespace redial::ui {

/// One environment's variables, with one blank row at the end that becomes real when it is typed in.
class VariableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Name, Value, Secret, Remove, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const QList<EnvironmentVariable> &variables() const { return m_variables; }
    void setVariables(const QList<EnvironmentVariable> &variables);

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    bool removeRows(int row, int count, const QModelIndex &parent) override;

signals:
    /// By the user, and not by setVariables().
    void edited();

private:
    void judgeNames();

    QList<EnvironmentVariable> m_variables;
    QStringList m_problems;
    /// The newest row, whose Secret tick follows its name until the user sets it.
    QPersistentModelIndex m_undecided;
};

} // namespace redial::ui
