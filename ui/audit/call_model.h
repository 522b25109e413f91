#pragma once

#include "core/audit/audit.h"
#include "ui/theme/colors.h"

#include <QAbstractTableModel>

namespace redial::ui {

Tone toneOf(const LabAttempt &attempt);

/// An audit's calls, the latest first.
class CallModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Request, Result, Attempts, Writes, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setAudit(std::shared_ptr<const Audit> audit);
    const Audit &audit() const { return *m_audit; }
    /// Null if there is no such row.
    std::shared_ptr<const AuditedCall> callAt(int row) const;
    /// -1 if it has left the log.
    int rowOf(CallId call) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const Call &call, int column) const;

    std::shared_ptr<const Audit> m_audit = std::make_shared<Audit>();
};

} // namespace redial::ui
