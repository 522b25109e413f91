#include "core/history/sql_connection.h"

#include "core/base/text.h"

#include <QDir>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace redial {

SqlConnection::SqlConnection(const QString &path)
    : m_name(QUuid::createUuid().toString()), m_database(QSqlDatabase::addDatabase(u"QSQLITE"_s, m_name))
{
    // SQLite would let others read a file that it creates. It gives a journal the permissions of its file.
    if (QFile file(path); !file.exists()) {
        QDir().mkpath(QFileInfo(path).path());
        if (!file.open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner) && !file.exists()) {
            fail({file.errorString()});
            return;
        }
    }
    m_database.setDatabaseName(path);
    m_database.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=%1"_s.arg(LongestWait.count()));
    if (!m_database.open())
        note(m_database.lastError());
}

SqlConnection::~SqlConnection()
{
    m_database = QSqlDatabase();
    QSqlDatabase::removeDatabase(m_name);
}

qint64 SqlConnection::run(const QString &statement, const QVariantList &values,
                          const std::function<void(const QSqlQuery &)> &takeRow)
{
    if (m_problem)
        return 0;
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
    if (query.prepare(statement)) {
        for (const QVariant &value : values)
            query.addBindValue(value);
        query.exec();
    }
    while (takeRow && query.isActive() && query.next())
        takeRow(query);
    if (query.lastError().isValid())
        note(query.lastError());
    return query.lastInsertId().toLongLong();
}

qint64 SqlConnection::number(const QString &statement)
{
    qint64 number = 0;
    run(statement, {}, [&number](const QSqlQuery &row) { number = row.value(0).toLongLong(); });
    return number;
}

void SqlConnection::fail(SqlProblem problem)
{
    if (!m_problem)
        m_problem = std::move(problem);
}

void SqlConnection::note(const QSqlError &error)
{
    // SQLite's primary result codes, which are the low byte of its extended ones.
    enum Code { Error = 1, Corrupt = 11, NotADatabase = 26 };
    const int code = error.nativeErrorCode().toInt() & 0xff;
    fail({error.databaseText().isEmpty() ? error.text() : error.databaseText(),
          code == Corrupt || code == NotADatabase, code == Error});
}

} // namespace redial
