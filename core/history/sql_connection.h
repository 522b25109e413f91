#pragma once

#include <QSqlDatabase>
#include <QVariantList>

#include <chrono>
#include <functional>
#include <optional>

class QSqlError;
class QSqlQuery;

namespace redial {

struct SqlProblem {
    QString message;
    /// The file's content is at fault, so to try again would not help.
    bool isDamage = false;
    /// A statement does not fit the tables that the file has.
    bool isMismatch = false;
};

/// An open SQLite file that only its owner can read. After the first problem no statement runs, so a caller
/// asks for the problem once, at the end. Closing rolls back whatever was not committed.
class SqlConnection
{
public:
    /// For another process to let go of the file.
    static constexpr std::chrono::milliseconds LongestWait = std::chrono::seconds(10);

    explicit SqlConnection(const QString &path);
    ~SqlConnection();
    Q_DISABLE_COPY_MOVE(SqlConnection)

    /// Returns the id of the row that it inserted, if it did.
    qint64 run(const QString &statement, const QVariantList &values = {},
               const std::function<void(const QSqlQuery &)> &takeRow = {});
    /// The first column of the last row, or zero.
    qint64 number(const QString &statement);

    const std::optional<SqlProblem> &problem() const { return m_problem; }
    void fail(SqlProblem problem);

private:
    void note(const QSqlError &error);

    QString m_name;
    QSqlDatabase m_database;
    std::optional<SqlProblem> m_problem;
};

} // namespace redial
