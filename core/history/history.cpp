#include "core/history/history.h"

#include "core/history/history_database.h"

#include <QDir>
#include <QLockFile>
#include <QMutex>

namespace redial {
namespace {

/// Returns the reason if it could not.
std::optional<QString> setAside(const QString &path, const QString &aside)
{
    QFile file(path);
    if (!file.rename(aside))
        return file.errorString();
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    // The journal may be needed to mend the file.
    QFile::rename(path + u"-journal"_s, aside + u"-journal"_s);
    return std::nullopt;
}

} // namespace

class History::Additions
{
public:
    /// False once the worker has taken them.
    bool join(const FinishedRun &run)
    {
        const QMutexLocker lock(&m_mutex);
        if (!m_taken)
            m_runs.append(run);
        return !m_taken;
    }

    QList<FinishedRun> take()
    {
        const QMutexLocker lock(&m_mutex);
        m_taken = true;
        return std::move(m_runs);
    }

private:
    QMutex m_mutex;
    QList<FinishedRun> m_runs;
    bool m_taken = false;
};

History::History(const QString &folder, HistoryLimits limits, QObject *parent)
    : QObject(parent), m_path(QDir(folder).absoluteFilePath(u"history.sqlite"_s)), m_limits(limits)
{
    m_worker.setMaxThreadCount(1);
}

History::~History()
{
    m_worker.waitForDone();
}

void History::add(HistoryEntry entry, std::shared_ptr<const RunRecord> record, Secrets secrets)
{
    if (!record || record->attempts().empty())
        return;
    if (!entry.when.isValid())
        entry.when = record->began();
    const FinishedRun run{std::move(entry), std::move(record), std::move(secrets)};
    if (m_additions && m_additions->join(run))
        return;
    m_additions = std::make_shared<Additions>();
    m_additions->join(run);
    m_worker.start([this, additions = m_additions] { store(*additions); });
}

void History::remove(const QList<HistoryId> &ids)
{
    change([ids](HistoryDatabase &database) { database.remove(ids); });
}

void History::clear()
{
    change(&HistoryDatabase::clear);
}

template <typename Value, typename Read>
History::Ticket History::ask(Read read, Answer<Value> answer)
{
    const auto ticket = std::make_shared<Answer<Value>>(std::move(answer));
    m_worker.start([this, read, wanted = std::weak_ptr(ticket)] {
        if (wanted.expired())
            return;
        Result<Value> result = Value();
        if (const auto problem = perform([&](HistoryDatabase &database) { result = read(database); }))
            result = std::unexpected(Diagnostic{tr("History cannot be read: %1").arg(*problem)});
        QMetaObject::invokeMethod(this, [wanted, result] {
            if (const auto held = wanted.lock())
                (*held)(result);
        });
    });
    return ticket;
}

History::Ticket History::search(const HistorySearch &search, Answer<QList<HistoryEntry>> answer)
{
    return ask([search](HistoryDatabase &database) { return database.search(search); }, std::move(answer));
}

History::Ticket History::load(HistoryId id, Answer<StoredRun> answer)
{
    return ask([id](HistoryDatabase &database) { return database.load(id); }, std::move(answer));
}

void History::change(const Work &work)
{
    // A run that is added after this must be stored after it.
    m_additions.reset();
    m_worker.start([this, work] { write(work); });
}

void History::store(Additions &additions)
{
    // This bounds the memory, and how long another instance waits for the file.
    constexpr qint64 MostAtOnce = 8 << 20;
    for (QList<FinishedRun> runs = additions.take(); !runs.isEmpty();) {
        QList<PackedRun> packed;
        for (qint64 bytes = 0; bytes < MostAtOnce && !runs.isEmpty();)
            bytes += packed.emplace_back(packRun(runs.takeFirst(), m_limits)).record.size();
        write([&](HistoryDatabase &database) { database.add(packed, m_limits); });
    }
}

void History::write(const Work &work)
{
    const std::optional<QString> problem = perform(work);
    if (!problem)
        QMetaObject::invokeMethod(this, &History::changed);
    else if (problem != m_lastWriteProblem)
        tell(tr("History cannot be written: %1").arg(*problem));
    m_lastWriteProblem = problem;
}

std::optional<QString> History::perform(const Work &work)
{
    const auto attempt = [&] {
        HistoryDatabase database(m_path);
        work(database);
        return database.problem();
    };
    std::optional<SqlProblem> problem = attempt();
    QLockFile lock(m_path + u".lock"_s);
    // Another instance may have met the same damage, and its new file must stay.
    if (problem && problem->isDamage && lock.tryLock(SqlConnection::LongestWait))
        problem = attempt();
    if (problem && problem->isDamage && lock.isLocked()) {
        const QString aside =
            m_path + QDateTime::currentDateTime().toString(u"'.damaged-'yyyyMMdd-hhmmsszzz");
        if (const std::optional<QString> reason = setAside(m_path, aside))
            return tr("%1 is damaged, and cannot be set aside: %2").arg(m_path, *reason);
        tell(tr("The history was damaged (%1), so a new one was begun. The old one is kept as %2")
                 .arg(problem->message, aside));
        problem = attempt();
        QMetaObject::invokeMethod(this, &History::changed);
    }
    return problem ? std::optional(u"%1 (%2)"_s.arg(problem->message, m_path)) : std::nullopt;
}

void History::tell(const QString &message)
{
    QMetaObject::invokeMethod(this, [this, message] { emit failed(message); });
}

} // namespace redial
