#include "ui/batch/batch_model.h"

#include "core/run/summary.h"

namespace redial::ui {

BatchModel::BatchModel(QObject *parent) : QAbstractTableModel(parent)
{
    m_frame.setInterval(std::chrono::milliseconds(50));
    connect(&m_frame, &QTimer::timeout, this, &BatchModel::advance);
}

void BatchModel::start(Session &session, const QList<BatchItem> &items)
{
    beginResetModel();
    if (m_batch) {
        // This may be a call from one of its signals.
        m_batch->disconnect(this);
        m_batch->cancel();
        m_batch->deleteLater();
    }
    m_batch = new Batch(session, items, 1, this);
    m_running = true;
    m_reached = 0;
    m_tally = {};
    m_startedAt = QDateTime::currentDateTimeUtc();
    m_base = QDir(session.options().root);
    m_endings.clear();
    endResetModel();

    connect(m_batch, &Batch::requestStarted, this, [this](qsizetype place) {
        m_reached = std::max(m_reached, static_cast<int>(place) + 1);
        emit requestStarted(static_cast<int>(place));
    });
    connect(m_batch, &Batch::requestFinished, this,
            [this](qsizetype place) { noteFinished(static_cast<int>(place)); });
    connect(m_batch, &Batch::finished, this, [this] {
        m_running = false;
        m_frame.stop();
        advance();
        emit finished();
    });
    m_frame.start();
    advance();
}

void BatchModel::cancel()
{
    if (m_running)
        m_batch->cancel();
}

void BatchModel::abandon()
{
    cancel();
    if (Run *run = m_running ? m_batch->runOf(m_reached - 1) : nullptr)
        run->abandon();
}

std::shared_ptr<Run> BatchModel::runAt(int row) const
{
    Run *run = m_batch->runOf(row);
    return run ? std::shared_ptr<Run>(run, [](Run * /*run*/) {}) : nullptr;
}

const RunRecord *BatchModel::recordAt(int row) const
{
    const Run *run = m_batch->runOf(row);
    const RunRecord *record = run ? &run->record() : resultAt(row).record.get();
    return record && !record->attempts().empty() ? record : nullptr;
}

Duration BatchModel::durationAt(int row) const
{
    const BatchResult &result = resultAt(row);
    if (result.record)
        return result.record->totalTime();
    const Run *run = m_batch->runOf(row);
    return run ? run->elapsed() : Duration::zero();
}

Tone BatchModel::toneAt(int row) const
{
    const BatchResult::State state = resultAt(row).state;
    if (state == BatchResult::State::Running)
        return Tone::Active;
    if (state == BatchResult::State::Succeeded)
        return Tone::Success;
    return isFailure(state) ? Tone::Error : Tone::Neutral;
}

QString BatchModel::textAt(int row, Column column) const
{
    const BatchItem &item = resultAt(row).item;
    switch (column) {
    case Number: return groupedNumber(row + 1);
    case Name: return nameAt(row);
    case File: return placeIn(shownPath(item.source->path, m_base), item.request().line);
    case Result: return outcomeAt(row);
    case Took: return recordAt(row) ? describeDuration(durationAt(row)) : QString();
    default: return detailsAt(row);
    }
}

int BatchModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() || !m_batch ? 0 : static_cast<int>(m_batch->results().size());
}

QVariant BatchModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    constexpr qsizetype Longest = 500;
    return excerpt(textAt(index.row(), static_cast<Column>(index.column())), Longest);
}

QVariant BatchModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{"#", tr("Request"), tr("File"), tr("Result"), tr("Took"), tr("Details")}.value(
        section);
}

void BatchModel::noteFinished(int row)
{
    const BatchResult &result = resultAt(row);
    m_tally.count(result);
    if (result.state != BatchResult::State::Cancelled)
        m_reached = std::max(m_reached, row + 1);
    emit requestFinished(row);
}

void BatchModel::advance()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    emit advanced();
}

QString BatchModel::nameAt(int row) const
{
    const BatchResult &result = resultAt(row);
    const FileRequest &request = result.item.request();
    const QString label = maskedLabel(request, result.secrets);
    // The secrets in a query are found only as its request is prepared.
    const bool isUnread =
        result.state == BatchResult::State::Pending && request.name.isEmpty() && request.title.isEmpty();
    return isUnread ? label.section(u'?', 0, 0) : label;
}

QString BatchModel::outcomeAt(int row) const
{
    const Ending *ending = endingAt(row);
    return ending ? ending->outcome : nameOf(StateNames, resultAt(row).state);
}

QString BatchModel::detailsAt(int row) const
{
    if (const Ending *ending = endingAt(row))
        return ending->details;
    const RunRecord *record = recordAt(row);
    return record ? describeProgress(*record, durationAt(row)) : QString();
}

const BatchModel::Ending *BatchModel::endingAt(int row) const
{
    const BatchResult &result = resultAt(row);
    if (result.state == BatchResult::State::Pending || result.state == BatchResult::State::Running)
        return nullptr;
    if (!m_endings.contains(row)) {
        const RequestReport report = RequestReport::of(result, m_base);
        const QString warning = report.warnings.isEmpty() ? QString() : u". "_s + report.warnings.first();
        // That a write may have been applied matters more than why.
        const bool isUnsafe = result.record && result.record->stop() == StopReason::UnsafeToRepeat;
        m_endings.insert(row, {shortOutcome(report),
                               isUnsafe ? report.verdict : report.causes.value(0, report.verdict + warning)});
    }
    return &m_endings[row];
}

} // namespace redial::ui
