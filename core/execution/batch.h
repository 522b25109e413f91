#pragma once

#include "core/execution/session.h"

namespace redial {

struct BatchItem {
    SharedSource source;
    qsizetype index = 0;

    const FileRequest &request() const { return source->content.requests[index]; }
};

/// What came of one request of a batch.
struct BatchResult {
    enum class State { Pending, Running, Succeeded, Failed, NotSent, Skipped, Cancelled };

    BatchItem item;
    State state = State::Pending;
    /// From the start of the batch.
    Duration start{};
    /// For one that was not sent.
    std::optional<SendProblem> problem;
    /// Why it was skipped.
    QString remark;
    /// Set once its run has finished. It is not masked.
    std::shared_ptr<const RunRecord> record;
    Secrets secrets;
    QList<LineNote> warnings;
};

/// Runs requests in order within each file, and up to `jobs` files side by side. A failure stops no other.
class Batch : public QObject
{
    Q_OBJECT

public:
    /// Its first signal comes from the event loop.
    Batch(Session &session, const QList<BatchItem> &items, int jobs = 1, QObject *parent = nullptr);
    ~Batch() override;
    Q_DISABLE_COPY_MOVE(Batch)

    /// One for each item, in their order, but that a request which an item's `@ref` names comes before that
    /// item, whether or not it is an item itself. Their number never changes.
    const QList<BatchResult> &results() const;
    /// Null unless that request is running.
    Run *runOf(qsizetype place) const;
    /// With all those of its file, which take time to find. For what a server said, which may be an echo of
    /// them.
    Secrets allSecretsOf(qsizetype place) const;
    /// Lets go of a finished request's record and secrets, so that a long batch takes little memory.
    void release(qsizetype place);

    bool isFinished() const;
    Duration elapsed() const;
    /// finished() still follows.
    void cancel();

signals:
    void requestStarted(qsizetype place, const redial::Run &run);
    /// For every item, sent or not.
    void requestFinished(qsizetype place);
    void finished();

private:
    class Driver;
    std::unique_ptr<Driver> m_driver;
};

} // namespace redial
