#pragma once

#include "ui/batch/batch_timeline.h"

#include <QSplitter>

namespace redial::ui {

class FlatTable;
class TimelineChart;

/// All the requests of a batch: their timeline over their table, with one choice between them.
class BatchOverview : public QSplitter
{
    Q_OBJECT

public:
    explicit BatchOverview(BatchModel &model);
    ~BatchOverview() override;
    Q_DISABLE_COPY_MOVE(BatchOverview)

    void clearChoice();

signals:
    /// -1: none.
    void chosen(int row);
    void activated(int row);

private:
    void noteChoice();
    void followRun();
    void showFirstFailure();
    void fitColumns(bool narrow);

    const BatchModel &m_model;
    BatchTimeline m_source;
    TimelineChart *m_chart;
    FlatTable *m_table;
    /// The table keeps the running request in sight, and then the first failure, until the user scrolls or
    /// chooses.
    bool m_following = true;
};

} // namespace redial::ui
