#pragma once

#include "core/http/request_spec.h"

#include <QAbstractTableModel>

namespace redial::ui {

/// Whether a row's name is a credential's, and its value has one written out, not only variables.
bool holdsCredential(const Field &field);

/// A form's rows, with one blank row at the end that becomes real when it is typed in.
class FieldModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Enabled, Name, Value, IsFile, Remove, ColumnCount };

    /// FormTable's roles, which a model may not include.
    static constexpr int SecretRole = Qt::UserRole + 1;
    static constexpr int PlaceholderRole = Qt::UserRole + 3;

    using QAbstractTableModel::QAbstractTableModel;

    const QList<Field> &fields() const { return m_fields; }
    void setFields(const QList<Field> &fields);
    /// The rows that will be sent.
    qsizetype activeCount() const;

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    bool removeRows(int row, int count, const QModelIndex &parent) override;

signals:
    /// By the user, and not by setFields().
    void edited();

private:
    QList<Field> m_fields;
};

} // namespace redial::ui
