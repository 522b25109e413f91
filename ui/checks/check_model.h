#pragma once

#include "core/checks/check.h"
#include "core/httpfile/request_form.h"

#include <QAbstractTableModel>

namespace redial::ui {

/// Empty if it parses, or if that cannot be known before it is sent.
QString problemOfCheck(const CheckLine &line);

/// A request's checks and what came of them, with one blank row at the end that becomes real when it is typed
/// in.
class CheckModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Enabled, Kind, Text, Remove, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    static QString titleOf(CheckLine::Kind kind);

    /// Rows that the user has typed in are trimmed, and left out if that leaves nothing.
    QList<CheckLine> checks() const;
    void setChecks(const QList<CheckLine> &checks);
    void setResults(const QList<CheckResult> &results);

    CheckLine lineAt(int row) const { return m_rows.value(row).line; }
    /// Does what the user asked for. The blank row adds one.
    void change(int row, const CheckLine &line);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    bool removeRows(int row, int count, const QModelIndex &parent) override;

signals:
    /// By the user, and not by setChecks().
    void edited();

private:
    struct Row {
        CheckLine line;
        QString problem;
        bool isTyped = false;
    };

    QVariant textData(const Row &row, int role) const;
    QVariant noteOf(const Row &row) const;

    QList<Row> m_rows;
    QHash<QString, CheckResult> m_results;
};

} // namespace redial::ui
