#include "ui/models/attempt_model.h"

#include "core/retry/explain.h"
#include "core/run/hop_summary.h"
#include "core/run/summary.h"

namespace redial::ui {

std::optional<Duration> shownWait(const Attempt &attempt, const RunRecord &record)
{
    const std::optional<Duration> waited = record.waitedAfter(attempt);
    if (waited && attempt.wait())
        return std::min(waited, attempt.wait());
    return waited ? waited : attempt.wait();
}

AttemptModel::AttemptModel(const RunController &controller, QObject *parent)
    : QAbstractTableModel(parent), m_controller(controller)
{
    connect(&controller, &RunController::replaced, this, &AttemptModel::restart);
    connect(&controller, &RunController::advanced, this, &AttemptModel::catchUp);
}

const Attempt *AttemptModel::attemptAt(int row) const
{
    const RunRecord *record = m_controller.record();
    return record ? record->find(numberAt(row)) : nullptr;
}

QVariant AttemptModel::data(const QModelIndex &index, int role) const
{
    const Attempt *attempt = index.isValid() ? attemptAt(index.row()) : nullptr;
    if (!attempt || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const bool brief = role == Qt::DisplayRole;
    switch (index.column()) {
    case Number: return groupedNumber(attempt->number);
    case Start: return describeDuration(attempt->start);
    case Took:
        return describeDuration(attempt->decision ? attempt->duration()
                                                  : m_controller.elapsed() - attempt->start);
    case Next:
        return brief ? describeNext(*attempt) : capitalized(reasonAfter(*attempt, *m_controller.record()));
    default: break;
    }
    if (!attempt->decision)
        return tr("in flight");
    const QStringList hops = describeHops(*attempt);
    if (!brief)
        return m_controller.hidden().masked(
            (QStringList{describeOutcome(attempt->outcome)} + hops).join(u'\n'));
    // The column has room only to count the attempt's other requests.
    const QString outcome = checkedLabel(attempt->outcome);
    return hops.isEmpty() ? outcome : u"%1 +%2"_s.arg(outcome, QString::number(hops.size() - 1));
}

QVariant AttemptModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{"#", tr("Result"), tr("Start"), tr("Took"), tr("Wait")}.value(section);
}

void AttemptModel::restart()
{
    beginResetModel();
    m_first = 1;
    m_rows = 0;
    endResetModel();
}

void AttemptModel::catchUp()
{
    const RunRecord *record = m_controller.record();
    if (!record)
        return;
    // Once the record is full its rows slide under ours, which is far cheaper for a view than removing any.
    const bool slid = std::exchange(m_first, record->omittedCount() + 1) <= record->omittedCount();
    if (const auto rows = static_cast<int>(record->attempts().size()); rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    }
    emit dataChanged(index(slid ? 0 : std::max(m_rows - 2, 0), 0), index(m_rows - 1, ColumnCount - 1));
}

QString AttemptModel::describeNext(const Attempt &attempt) const
{
    const std::optional<Duration> wait = shownWait(attempt, *m_controller.record());
    if (!wait)
        return attempt.decision ? tr("none") : QString();
    return wait < attempt.wait() ? tr("cut %1").arg(describeDuration(*wait)) : describeDuration(*wait);
}

} // namespace redial::ui
