#include "core/history/sql_connection.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/history/answered_run.h"
#include "tests/core/history/history_calls.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

#include <csignal>
#include <sys/resource.h>

namespace redial {
namespace {

class HistoryFolder : public test::ScratchFolder
{
public:
    QString database() const { return filePath("history.sqlite"); }
    QStringList names(const QString &pattern = u"*"_s) const
    {
        return QDir(path()).entryList({pattern}, QDir::Files);
    }

    QByteArray allBytes() const
    {
        QByteArray bytes;
        for (const QString &name : names())
            bytes += test::bytesOfFile(filePath(name));
        return bytes;
    }
};

std::shared_ptr<const RunRecord> runWithBody(const QByteArray &body)
{
    return test::answeredRun({test::RawReply::whole(200, {}, body)});
}

} // namespace

class HistoryFileTest : public QObject
{
    Q_OBJECT

private slots:
    void touchesNothingUntilAsked()
    {
        const HistoryFolder folder;
        QCOMPARE(History(folder.filePath("data")).limits().runs, 100'000);
        QVERIFY(!QFile::exists(folder.filePath("data")));
        History history(folder.filePath("data/deeper"));
        QCOMPARE(test::labelsIn(history), "");
    }

    void onlyItsOwnerCanReadIt()
    {
        const HistoryFolder folder;
        const QFile::Permissions others =
            QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther;
        SqlConnection sql(folder.database());
        sql.run("BEGIN");
        sql.run("CREATE TABLE other (x)");
        QCOMPARE(folder.names(), (QStringList{"history.sqlite", "history.sqlite-journal"}));
        for (const QString &name : folder.names())
            QVERIFY(!(QFile::permissions(folder.filePath(name)) & others));
        sql.run("ROLLBACK");

        QVERIFY(QFile::setPermissions(folder.database(), QFile::permissions(folder.database()) | others));
        History(folder.path()).clear();
        QVERIFY(!(QFile::permissions(folder.database()) & others));
    }

    void holdsNoSecret()
    {
        const HistoryFolder folder;
        const test::RawServer server({test::RawReply::whole(
            200, "Set-Cookie: s=canary-cookie\r\nX-Echo: canary%2D77\r\n",
            "plain-marker canary-77 canary-cookie canary-key canary\\u002d77 canary-pass canary-proxy")});
        const QByteArray basic = QByteArray("ann:canary-pass").toBase64();
        Request request = test::requestTo(
            server.url("/?k=canary-77"), "POST",
            {{"Authorization", QString::fromLatin1("Basic " + basic)}, {"X-Api-Key", "canary-key"}});
        request.body.pieces = {QByteArray("canary-77")};
        request.connectionSecrets.append("canary-proxy");
        Secrets secrets;
        secrets.add("canary-77");
        History(folder.path())
            .add({.label = "POST canary-77",
                  .requestText = "POST /?k={{k}}\nX-Api-Key: canary-key\n# Authorization: Bearer "
                                 "canary-old\nX-Token: {{token}}\n"},
                 std::make_shared<RunRecord>(test::runToEnd(request)), secrets);

        const QByteArray bytes = folder.allBytes();
        QVERIFY(bytes.contains("plain-marker"));
        QVERIFY(bytes.contains(
            "POST /?k={{k}}\nX-Api-Key: ••••\n# Authorization: Bearer ••••\nX-Token: {{token}}\n"));
        QVERIFY(!bytes.contains("canary"));
        QVERIFY(!bytes.contains(basic.right(12)));
    }

    void deletingAndClearingErase()
    {
        const HistoryFolder folder;
        History history(folder.path());
        const auto kept = runWithBody(QByteArray("kept-body ").repeated(1000));
        for (int i = 0; i < 100; ++i) {
            history.add({.label = "kept-label"}, kept, {});
            if (i == 50)
                history.add({.label = "gone-label"}, runWithBody(QByteArray("gone-body ").repeated(50'000)),
                            {});
        }
        const HistoryId id = test::entriesOf(history, {"gone"})->first().id;
        const qsizetype size = folder.allBytes().size();
        history.remove({id});
        QCOMPARE(test::entriesOf(history)->size(), 100);
        QVERIFY(folder.allBytes().size() < size - 450'000);
        QVERIFY(!folder.allBytes().contains("gone-"));

        history.clear();
        QCOMPARE(test::labelsIn(history), "");
        QVERIFY(folder.allBytes().size() < 50'000);
        QVERIFY(!folder.allBytes().contains("kept-"));
    }

    void theOldestRunsMakeRoom()
    {
        const HistoryFolder folder;
        History history(folder.path(), {.runs = 3, .fileBytes = 300'000});
        const auto small = runWithBody("small");
        for (const QString &label : QStringList{"a", "b", "c", "d"})
            history.add({.label = label}, small, {});
        QCOMPARE(test::labelsIn(history), "d,c,b");

        const auto large = runWithBody(QByteArray(200'000, 'x'));
        history.add({.label = "e"}, large, {});
        QCOMPARE(test::labelsIn(history), "e,d,c");
        history.add({.label = "f"}, large, {});
        QCOMPARE(test::labelsIn(history), "f");
        QVERIFY(folder.allBytes().size() <= 300'000);
    }

    void twoInstancesShareIt()
    {
        const HistoryFolder folder;
        const auto record = runWithBody("x");
        History one(folder.path());
        History other(folder.path());
        const QSignalSpy oneFailed(&one, &History::failed);
        const QSignalSpy otherFailed(&other, &History::failed);
        for (int i = 0; i < 10; ++i) {
            for (History *history : {&one, &other}) {
                history->add({}, record, {});
                // This keeps each run in a transaction of its own.
                history->remove({});
            }
        }
        QVERIFY(test::entriesOf(one));
        QCOMPARE(test::entriesOf(other)->size(), 20);
        QCOMPARE(test::entriesOf(one)->size(), 20);
        QCOMPARE(oneFailed.size() + otherFailed.size(), 0);
    }

    void aNewerVersionIsLeftAsItIs()
    {
        const HistoryFolder folder;
        SqlConnection(folder.database()).run("PRAGMA user_version = 2");
        const QByteArray before = folder.allBytes();
        History history(folder.path());
        const QSignalSpy failures(&history, &History::failed);
        history.add({}, runWithBody("x"), {});
        history.clear();
        QVERIFY(test::labelsIn(history).contains("a newer Redial wrote it"));
        QCOMPARE(failures.size(), 1);
        QVERIFY(failures.first().first().toString().contains("a newer Redial wrote it"));
        QCOMPARE(folder.allBytes(), before);
    }

    void aDamagedFileIsSetAside_data()
    {
        QTest::addColumn<QByteArray>("near");
        QTest::addColumn<int>("length");
        QTest::newRow("its header") << QByteArray("SQLite format") << 16;
        QTest::newRow("a table's definition") << QByteArray("CREATE TABLE runs") << 20;
        QTest::newRow("a column's name") << QByteArray("searched") << 8;
        QTest::newRow("its pages") << QByteArray("old-body") << 20'000;
        QTest::newRow("one byte of a body") << QByteArray("old-body") << 1;
        QTest::newRow("cut short") << QByteArray("old-body") << -1;
    }

    void aDamagedFileIsSetAside()
    {
        QFETCH(QByteArray, near);
        QFETCH(int, length);
        const HistoryFolder folder;
        History history(folder.path());
        History other(folder.path());
        const QSignalSpy failures(&history, &History::failed);
        history.add({.label = "old"}, runWithBody(QByteArray("old-body").repeated(10'000)), {});
        const HistoryId id = test::entriesOf(history)->first().id;
        QCOMPARE(test::labelsIn(other), "old");

        QByteArray bytes = folder.allBytes();
        if (length < 0)
            bytes.truncate(bytes.indexOf(near));
        else
            bytes.replace(bytes.indexOf(near), length, QByteArray(length, 'z'));
        folder.add("history.sqlite", bytes);
        QVERIFY(!test::storedRunOf(history, id));

        const QStringList aside = folder.names("*.damaged-*");
        QCOMPARE(aside.size(), 1);
        QCOMPARE(test::bytesOfFile(folder.filePath(aside.first())), bytes);
        QCOMPARE(failures.size(), 1);
        QVERIFY(failures.first().first().toString().endsWith(aside.first()));
        other.add({.label = "new"}, runWithBody("x"), {});
        QCOMPARE(test::labelsIn(other), "new");
        QCOMPARE(test::labelsIn(history), "new");
    }

    void theRunThatMetTheDamageIsKept()
    {
        const HistoryFolder folder;
        folder.add("history.sqlite", QByteArray(5000, 'z'));
        History history(folder.path());
        history.add({.label = "new"}, runWithBody("x"), {});
        QCOMPARE(test::labelsIn(history), "new");
    }

    void aWriteThatFailsLosesNoEarlierRun()
    {
        const HistoryFolder folder;
        History history(folder.path());
        const QSignalSpy failures(&history, &History::failed);
        history.add({.label = "old"}, runWithBody("x"), {});
        QCOMPARE(test::labelsIn(history), "old");
        const auto large = runWithBody(QByteArray(500'000, 'x'));

        // A limit on the size of files stands in for a full disk.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100'000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        history.add({.label = "lost"}, large, {});
        const QString labels = test::labelsIn(history);
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);

        QCOMPARE(labels, "old");
        QCOMPARE(failures.size(), 1);
        QCOMPARE(folder.names(), QStringList{"history.sqlite"});
        history.add({.label = "new"}, large, {});
        QCOMPARE(test::labelsIn(history), "new,old");
    }

    void aFolderThatCannotBeMadeIsReported()
    {
        const HistoryFolder folder;
        History history(folder.add("taken", "a file"));
        const QSignalSpy failures(&history, &History::failed);
        history.add({}, runWithBody("x"), {});
        QVERIFY(test::labelsIn(history).startsWith("History cannot be read: Not a directory"));
        QCOMPARE(failures.size(), 1);
    }
};

REDIAL_TEST(HistoryFileTest)

} // namespace redial

#include "history_file_test.moc"
