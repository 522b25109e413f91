#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace redial {

/// Runs `job` on the thread pool, and gives its result to `done` on the context's thread, if the context
/// lives.
template <typename Job, typename Done>
void runOffThread(QObject *context, Job job, Done done)
{
    using Value = std::invoke_result_t<Job>;
    auto promise = std::make_shared<QPromise<Value>>();
    auto *watcher = new QFutureWatcher<Value>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    promise->start();
    watcher->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, job = std::move(job)] {
        promise->addResult(job());
        promise->finish();
    });
}

} // namespace redial
