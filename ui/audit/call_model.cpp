#include "ui/audit/call_model.h"

#include "core/audit/call_text.h"
#include "core/lab/request_reader.h"

namespace redial::ui {

Tone toneOf(const LabAttempt &attempt)
{
    if (!attempt.end)
        return Tone::Active;
    if (attempt.failure != FailureKind::None)
        return Tone::Lost;
    if (attempt.succeeded())
        return Tone::Success;
    return attempt.status < 500 ? Tone::Warning : Tone::Error;
}

void CallModel::setAudit(std::shared_ptr<const Audit> audit)
{
    // Rows come and go at the top, and the rest are shown afresh: a reset would lose the scroll position.
    const int growth = static_cast<int>(audit->calls().size()) - rowCount();
    if (growth > 0)
        beginInsertRows({}, 0, growth - 1);
    else if (growth < 0)
        beginRemoveRows({}, 0, -growth - 1);
    m_audit = std::move(audit);
    if (growth > 0)
        endInsertRows();
    else if (growth < 0)
        endRemoveRows();
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    emit headerDataChanged(Qt::Horizontal, Writes, Writes);
}

std::shared_ptr<const AuditedCall> CallModel::callAt(int row) const
{
    return m_audit->calls().value(rowCount() - 1 - row);
}

int CallModel::rowOf(CallId call) const
{
    const qsizetype index = m_audit->indexOf(call);
    return index < 0 ? -1 : rowCount() - 1 - static_cast<int>(index);
}

int CallModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_audit->calls().size());
}

int CallModel::columnCount(const QModelIndex & /*parent*/) const
{
    return ColumnCount;
}

QVariant CallModel::data(const QModelIndex &index, int role) const
{
    const Call &call = callAt(index.row())->call;
    if (role == Qt::DisplayRole)
        return textOf(call, index.column());
    if (role == Qt::ForegroundRole && index.column() == Result)
        return colors().of(call.hasSucceeded ? Tone::Success : toneOf(call.attempts.last()));
    if (role == Qt::ForegroundRole && index.column() == Writes && call.effects + call.forwardedWrites > 1)
        return colors().error;
    return {};
}

QVariant CallModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Call"), tr("Last"), tr("Tries"),
                       m_audit->hasUpstream() ? tr("Sent on") : tr("Effects")}
        .value(section);
}

QString CallModel::textOf(const Call &call, int column) const
{
    switch (column) {
    case Request: return titleOf(call);
    case Result: return call.attemptCount > call.attempts.size() ? u"…"_s : labelOf(call.attempts.last());
    case Attempts: return groupedNumber(call.attemptCount);
    default: return isWrite(call.method) ? groupedNumber(call.effects + call.forwardedWrites) : QString();
    }
}

} // namespace redial::ui
