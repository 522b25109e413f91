#pragma once

#include "core/history/packed_run.h"
#include "core/history/sql_connection.h"

namespace redial {

/// The history's tables. One is opened for each piece of work, so no instance is left holding a file that
/// another has set aside or brought to a newer version. Results mean nothing if there is a problem().
class HistoryDatabase
{
public:
    static constexpr int Version = 1;

    explicit HistoryDatabase(const QString &path);

    void add(const QList<PackedRun> &runs, const HistoryLimits &limits);
    void remove(const QList<HistoryId> &ids);
    void clear();

    QList<HistoryEntry> search(const HistorySearch &search);
    Result<StoredRun> load(HistoryId id);

    std::optional<SqlProblem> problem() const;

private:
    void createTables();
    void insert(const PackedRun &run);
    void dropOldest(const HistoryLimits &limits);

    SqlConnection m_sql;
    bool m_isOpen = false;
};

} // namespace redial
