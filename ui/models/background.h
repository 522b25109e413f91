#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace redial::ui {

/// Runs `work` on the thread pool, then `done` with its result on the context's thread, if the context lives.
template <typename Work, typename Done>
void inBackground(QObject *context, Work work, Done done)
{
    auto *watcher = new QFutureWatcher<std::invoke_result_t<Work>>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(std::move(work)));
}

} // namespace redial::ui
