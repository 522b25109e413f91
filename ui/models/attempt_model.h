#pragma once

#include "ui/models/run_controller.h"

#include <QAbstractTableModel>

namespace redial::ui {

/// The wait as planned, unless it was cut short. A timer's lateness would only blur the figure.
std::optional<Duration> shownWait(const Attempt &attempt, const RunRecord &record);

/// A row for each attempt of the controller's run.
class AttemptModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Number, Result, Start, Took, Next, ColumnCount };

    AttemptModel(const RunController &controller, QObject *parent);

    qint64 numberAt(int row) const { return m_first + row; }
    QModelIndex indexOf(qint64 number) const { return index(static_cast<int>(number - m_first), 0); }
    /// Null if the record has let go of it since the last frame.
    const Attempt *attemptAt(int row) const;

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void restart();
    void catchUp();
    QString describeNext(const Attempt &attempt) const;

    const RunController &m_controller;
    qint64 m_first = 1;
    int m_rows = 0;
};

} // namespace redial::ui
