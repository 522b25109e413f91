#include "core/history/history_database.h"

#include <QDir>
#include <QSqlQuery>

namespace redial {
namespace {

constexpr QStringView EntryColumns =
    u"started, workspace, file, environment, label, method, url, stop, outcome, attempts, duration";

QVariantList columnsOf(const HistoryEntry &entry)
{
    return {entry.when.toMSecsSinceEpoch(),
            entry.workspace,
            entry.file,
            entry.environment,
            entry.label,
            entry.method,
            entry.url,
            nameOf(StopNames, entry.stop),
            entry.outcome,
            entry.attempts,
            qint64{entry.duration.count()}};
}

/// From a row that starts with the entry's columns and then its id.
HistoryEntry entryIn(const QSqlQuery &row)
{
    int column = 0;
    const auto next = [&] { return row.value(column++); };
    HistoryEntry entry;
    entry.when = QDateTime::fromMSecsSinceEpoch(next().toLongLong()).toUTC();
    entry.workspace = next().toString();
    entry.file = next().toString();
    entry.environment = next().toString();
    entry.label = next().toString();
    entry.method = next().toString();
    entry.url = next().toString();
    entry.stop = valueOf(StopNames, next().toString()).value_or(StopReason::Cancelled);
    entry.outcome = next().toString();
    entry.attempts = next().toLongLong();
    entry.duration = Duration(next().toLongLong());
    entry.id = HistoryId{next().toLongLong()};
    return entry;
}

/// Folded here, since SQLite knows the letter case of ASCII alone.
QString searchedText(const HistoryEntry &entry)
{
    const QDir workspace(entry.workspace);
    const bool failed = entry.stop != StopReason::Success && entry.stop != StopReason::Cancelled;
    const QStringList parts{entry.label,
                            entry.method,
                            entry.url,
                            entry.environment,
                            entry.outcome,
                            entry.workspace.isEmpty() ? entry.file : workspace.dirName(),
                            entry.workspace.isEmpty() ? QString() : workspace.relativeFilePath(entry.file),
                            entry.stop == StopReason::Success ? u"succeeded"_s
                                                              : nameOf(StopNames, entry.stop),
                            failed ? u"failed"_s : QString()};
    return parts.join(u'\n').toCaseFolded();
}

} // namespace

HistoryDatabase::HistoryDatabase(const QString &path) : m_sql(path)
{
    const qint64 version = m_sql.number("PRAGMA user_version");
    if (version > Version) {
        m_sql.fail({u"a newer Redial wrote it, in version %1 of the format, and it is left as it is"_s.arg(
            version)});
        return;
    }
    if (!m_sql.problem())
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    m_sql.run("PRAGMA foreign_keys = ON");
    // What is deleted is zeroed within its page. A page that falls empty leaves the file, by auto_vacuum.
    m_sql.run("PRAGMA secure_delete = FAST");
    if (version < Version)
        createTables();
    m_sql.run(
        u"SELECT %1, searched, request, record, digest, place, content FROM runs, records, bodies LIMIT 0"_s
            .arg(EntryColumns));
    m_isOpen = !m_sql.problem();
}

void HistoryDatabase::createTables()
{
    m_sql.run("PRAGMA auto_vacuum = FULL");
    m_sql.run("BEGIN IMMEDIATE");
    // Another instance may have been first.
    if (m_sql.number("PRAGMA user_version") < Version) {
        // A search reads this table alone, so all that is large is in the others.
        m_sql.run(
            u"CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, searched, %1)"_s.arg(EntryColumns));
        m_sql.run("CREATE TABLE records (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, "
                  "digest, request, record)");
        m_sql.run("CREATE TABLE bodies (run INTEGER REFERENCES runs ON DELETE CASCADE, place, content, "
                  "PRIMARY KEY (run, place))");
        m_sql.run(u"PRAGMA user_version = %1"_s.arg(Version));
    }
    m_sql.run("COMMIT");
}

std::optional<SqlProblem> HistoryDatabase::problem() const
{
    std::optional<SqlProblem> problem = m_sql.problem();
    if (problem && problem->isMismatch && !m_isOpen)
        problem->isDamage = true;
    return problem;
}

void HistoryDatabase::add(const QList<PackedRun> &runs, const HistoryLimits &limits)
{
    m_sql.run("BEGIN IMMEDIATE");
    for (const PackedRun &run : runs)
        insert(run);
    dropOldest(limits);
    m_sql.run("COMMIT");
}

void HistoryDatabase::insert(const PackedRun &run)
{
    const QVariantList columns = columnsOf(run.entry);
    const qint64 id = m_sql.run(u"INSERT INTO runs (%1, searched) VALUES (%2?)"_s.arg(
                                    EntryColumns, u"?, "_s.repeated(columns.size())),
                                columns + QVariantList{searchedText(run.entry)});
    m_sql.run("INSERT INTO records VALUES (?, ?, ?, ?)",
              {id, run.record.digest(), run.entry.requestText, run.record.outline});
    for (int place = 0; place < run.record.bodies.size(); ++place)
        m_sql.run("INSERT INTO bodies VALUES (?, ?, ?)", {id, place, run.record.bodies[place]});
}

void HistoryDatabase::dropOldest(const HistoryLimits &limits)
{
    m_sql.run("DELETE FROM runs WHERE id <= (SELECT id FROM runs ORDER BY id DESC LIMIT 1 OFFSET ?)",
              {limits.runs});
    const qint64 pageSize = m_sql.number("PRAGMA page_size");
    const auto bytesInUse = [&] {
        return (m_sql.number("PRAGMA page_count") - m_sql.number("PRAGMA freelist_count")) * pageSize;
    };
    while (bytesInUse() > limits.fileBytes) {
        // The latest stays, whatever its size.
        m_sql.run(
            "DELETE FROM runs WHERE id = (SELECT min(id) FROM runs) AND id < (SELECT max(id) FROM runs)");
        if (m_sql.number("SELECT changes()") == 0)
            break;
    }
}

void HistoryDatabase::remove(const QList<HistoryId> &ids)
{
    m_sql.run("BEGIN IMMEDIATE");
    for (const HistoryId id : ids)
        m_sql.run("DELETE FROM runs WHERE id = ?", {static_cast<qint64>(id)});
    m_sql.run("COMMIT");
}

void HistoryDatabase::clear()
{
    // Without keys to follow, SQLite drops a table's pages unread, and keeps no copy of them in its journal.
    m_sql.run("PRAGMA foreign_keys = OFF");
    m_sql.run("BEGIN IMMEDIATE");
    m_sql.run("DELETE FROM bodies");
    m_sql.run("DELETE FROM records");
    m_sql.run("DELETE FROM runs");
    m_sql.run("COMMIT");
}

QList<HistoryEntry> HistoryDatabase::search(const HistorySearch &search)
{
    const QStringList words = search.text.toCaseFolded().simplified().split(u' ', Qt::SkipEmptyParts);
    QVariantList values{search.before ? static_cast<qint64>(*search.before)
                                      : std::numeric_limits<qint64>::max()};
    for (const QString &word : words)
        values.append(word);
    values.append(qint64{search.most});

    QList<HistoryEntry> entries;
    m_sql.run(u"SELECT %1, id FROM runs WHERE id < ? %2 ORDER BY id DESC LIMIT ?"_s.arg(
                  EntryColumns, u"AND instr(searched, ?) "_s.repeated(words.size())),
              values, [&entries](const QSqlQuery &row) { entries.append(entryIn(row)); });
    return entries;
}

Result<StoredRun> HistoryDatabase::load(HistoryId id)
{
    const QVariantList key{static_cast<qint64>(id)};
    std::optional<HistoryEntry> entry;
    QByteArray digest;
    PackedRecord record;
    // Another instance must not remove the run between the two reads.
    m_sql.run("BEGIN");
    m_sql.run("SELECT content FROM bodies WHERE run = ? ORDER BY place", key,
              [&record](const QSqlQuery &row) { record.bodies.append(row.value(0).toByteArray()); });
    m_sql.run(
        u"SELECT %1, id, digest, request, record FROM runs LEFT JOIN records ON run = id WHERE id = ?"_s.arg(
            EntryColumns),
        key, [&](const QSqlQuery &row) {
            digest = row.value(u"digest"_s).toByteArray();
            record.outline = row.value(u"record"_s).toByteArray();
            entry = entryIn(row);
            entry->requestText = row.value(u"request"_s).toString();
        });
    m_sql.run("COMMIT");
    if (!entry)
        return std::unexpected(Diagnostic{"This run is no longer in the history"});
    // SQLite checks the structure of its pages, and not what they hold.
    if (record.digest() != digest)
        m_sql.fail({"a run is not as it was stored", true});
    if (m_sql.problem())
        return std::unexpected(Diagnostic{m_sql.problem()->message});
    return unpackRecord(record, *entry);
}

} // namespace redial
