#include "app/cli/stage_runner.h"

namespace redial::cli {
namespace {

qsizetype fileCountOf(const Stage &stage)
{
    QSet<const SourceFile *> files;
    for (const BatchItem &item : stage.items)
        files.insert(item.source.get());
    return files.size();
}

} // namespace

StageRunner::StageRunner(QList<Stage> stages, int jobs) : m_stages(std::move(stages)), m_freeJobs(jobs)
{
    m_stages.removeIf([](const Stage &stage) { return stage.items.isEmpty(); });
    // With more jobs, printing one request's body must not hold up another's timers.
    for (const Stage &stage : std::as_const(m_stages)) {
        if (jobs == 1)
            stage.session->client().workOnThisThread();
    }
    startStages();
}

void StageRunner::cancel()
{
    m_cancelled = true;
    for (const std::unique_ptr<Batch> &batch : m_batches)
        batch->cancel();
}

void StageRunner::startStages()
{
    while (m_freeJobs > 0 && std::ssize(m_batches) < m_stages.size()) {
        const Stage &stage = m_stages.at(std::ssize(m_batches));
        startStage(stage, static_cast<int>(std::min<qsizetype>(m_freeJobs, fileCountOf(stage))));
    }
}

void StageRunner::startStage(const Stage &stage, int jobs)
{
    Batch &batch = *m_batches.emplace_back(std::make_unique<Batch>(*stage.session, stage.items, jobs));
    const qsizetype first = std::exchange(m_places, m_places + batch.results().size());
    m_freeJobs -= jobs;

    connect(&batch, &Batch::requestStarted, this,
            [this, &batch](qsizetype place, const Run &run) { emit requestStarted(batch, place, run); });
    connect(&batch, &Batch::requestFinished, this, [this, &batch, first, start = elapsed()](qsizetype place) {
        BatchResult result = batch.results()[place];
        result.start += start;
        batch.release(place);
        emit requestFinished(first + place, result);
    });
    connect(&batch, &Batch::finished, this, [this, jobs] {
        m_freeJobs += jobs;
        if (++m_finished == m_stages.size())
            emit finished();
        startStages();
    });
    if (m_cancelled)
        batch.cancel();
}

} // namespace redial::cli
