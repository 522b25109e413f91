#pragma once

#include "app/cli/selection.h"

namespace redial::cli {

/// Runs each stage as a batch, and shares the jobs among them, so that workspaces run side by side too.
class StageRunner : public QObject
{
    Q_OBJECT

public:
    /// Its first signal comes from the event loop.
    StageRunner(QList<Stage> stages, int jobs);

    /// Every request still finishes, and so does the runner.
    void cancel();
    Duration elapsed() const { return since(m_start); }

signals:
    /// The place is in that batch.
    void requestStarted(const redial::Batch &batch, qsizetype place, const redial::Run &run);
    /// Places and times count through all the stages. The runner then lets go of the record.
    void requestFinished(qsizetype place, const redial::BatchResult &result);
    void finished();

private:
    void startStages();
    void startStage(const Stage &stage, int jobs);

    QList<Stage> m_stages;
    /// After the stages, whose sessions must outlive them.
    std::vector<std::unique_ptr<Batch>> m_batches;
    int m_freeJobs;
    qsizetype m_places = 0;
    qsizetype m_finished = 0;
    bool m_cancelled = false;
    Clock::time_point m_start = Clock::now();
};

} // namespace redial::cli
