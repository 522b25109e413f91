#pragma once

#include "core/base/duration.h"
#include "core/lab/answer.h"

#include <deque>

namespace redial {

/// Asynchronous jobs, which do nothing but take their time. Each has a path: `/jobs/job-1`.
class JobBoard
{
public:
    static constexpr qsizetype MostJobs = 100'000;

    /// Gives the answer the job's Location and its state.
    void start(Duration now, Duration takes, Answer &answer);
    /// Whether the path is one for jobs, of which none is until one has been started.
    bool owns(QByteArrayView path) const;
    /// Gives the answer the state of the job at that path, or makes it a 404.
    void describe(QByteArrayView path, Duration now, Answer &answer) const;

private:
    struct Job {
        Duration start;
        Duration takes;
    };

    std::deque<Job> m_jobs;
    qint64 m_firstNumber = 1;
};

} // namespace redial
