#pragma once

#include "core/history/history_entry.h"

#include <QObject>
#include <QThreadPool>

namespace redial {

class HistoryDatabase;

/// Past runs, in a file that several instances can share. Every call returns at once; the work is done in
/// order on another thread, and nothing touches the disk before the first call.
class History : public QObject
{
    Q_OBJECT

public:
    /// An answer comes from the event loop, and only while its ticket is held. To let go of it, as by
    /// asking a newer question, also spares the work if it has not begun.
    using Ticket = std::shared_ptr<void>;
    template <typename Value>
    using Answer = std::function<void(const Result<Value> &)>;

    explicit History(const QString &folder, HistoryLimits limits = {}, QObject *parent = nullptr);
    /// Waits until all that was added is stored.
    ~History() override;
    Q_DISABLE_COPY_MOVE(History)

    const HistoryLimits &limits() const { return m_limits; }

    /// Masks and stores a run that has finished. The record must not change afterwards.
    void add(HistoryEntry entry, std::shared_ptr<const RunRecord> record, Secrets secrets);
    void remove(const QList<HistoryId> &ids);
    void clear();

    /// The latest first.
    [[nodiscard]] Ticket search(const HistorySearch &search, Answer<QList<HistoryEntry>> answer);
    [[nodiscard]] Ticket load(HistoryId id, Answer<StoredRun> answer);

signals:
    /// By this instance. Another's changes show in the next search.
    void changed();
    /// A change could not be made, or a damaged file was set aside. A lasting cause is told once.
    void failed(const QString &message);

private:
    class Additions;
    using Work = std::function<void(HistoryDatabase &)>;

    template <typename Value, typename Read>
    Ticket ask(Read read, Answer<Value> answer);
    void change(const Work &work);

    // On the worker's thread.
    void store(Additions &additions);
    void write(const Work &work);
    std::optional<QString> perform(const Work &work);
    void tell(const QString &message);

    const QString m_path;
    const HistoryLimits m_limits;
    /// Those that a run can still join, to be stored in the same transaction.
    std::shared_ptr<Additions> m_additions;
    /// The worker's own.
    std::optional<QString> m_lastWriteProblem;
    QThreadPool m_worker;
};

} // namespace redial
