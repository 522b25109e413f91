#pragma once

#include "core/reports/request_report.h"
#include "core/reports/tally.h"
#include "ui/theme/colors.h"

#include <QAbstractTableModel>
#include <QTimer>

namespace redial::ui {

/// Runs a batch, and has a row for each of its requests. However fast they finish, views hear once a frame.
class BatchModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Number, Name, File, Result, Took, Details, ColumnCount };

    explicit BatchModel(QObject *parent);

    void start(Session &session, const QList<BatchItem> &items);
    void cancel();
    /// Tells at once of the request that is under way.
    void abandon();
    bool isRunning() const { return m_running; }
    Duration elapsed() const { return m_batch ? m_batch->elapsed() : Duration::zero(); }
    const Tally &tally() const { return m_tally; }
    const QDateTime &startedAt() const { return m_startedAt; }
    const QDir &base() const { return m_base; }

    QList<BatchResult> results() const { return m_batch ? m_batch->results() : QList<BatchResult>(); }
    const BatchResult &resultAt(int row) const { return m_batch->results()[row]; }
    /// Null unless the request is running. The batch owns the run: let go of it on requestFinished() or a
    /// reset.
    std::shared_ptr<Run> runAt(int row) const;
    /// Of a request that is running or was sent. Null before its first attempt.
    const RunRecord *recordAt(int row) const;
    /// The rows before this one have had their turn.
    int reached() const { return m_reached; }

    Duration durationAt(int row) const;
    Tone toneAt(int row) const;
    /// Masked.
    QString textAt(int row, Column column) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void requestStarted(int row);
    void requestFinished(int row);
    void finished();
    void advanced();

private:
    /// What the row of a finished request says.
    struct Ending {
        QString outcome;
        QString details;
    };

    void noteFinished(int row);
    void advance();
    QString nameAt(int row) const;
    QString outcomeAt(int row) const;
    QString detailsAt(int row) const;
    const Ending *endingAt(int row) const;

    Batch *m_batch = nullptr;
    bool m_running = false;
    int m_reached = 0;
    Tally m_tally;
    QDateTime m_startedAt;
    QDir m_base;
    QTimer m_frame;
    /// Worded when first shown, since masking takes time.
    mutable QHash<int, Ending> m_endings;
};

} // namespace redial::ui
