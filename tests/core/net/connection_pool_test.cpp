#include "core/net/connection_pool.h"
#include "tests/support/process_facts.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QDir>

namespace redial {

class ConnectionPoolTest : public QObject
{
    Q_OBJECT

    static constexpr int Most = ConnectionPool::MostConnections;

private slots:
    void runsBeyondThePoolQueueWithoutTimingOut()
    {
        test::RecordingServer server(u"hang*%1,200"_s.arg(Most));
        Client client;
        const Request request = test::requestTo(server.url());
        QList<Run *> holders;
        for (int i = 0; i < Most; ++i)
            holders.append(test::startRun(client, request, "none timeout=none"));
        QVERIFY(test::eventually([&] { return server.count() == Most; }));

        Run *withdrawn = test::startRun(client, request, "none");
        Run *queued = test::startRun(client, request, "none timeout=700ms");
        withdrawn->cancel();
        QVERIFY(!test::lastHopOf(test::awaitRun(withdrawn)).sent);
        QVERIFY(test::eventually(
            [queued] { return queued->elapsed() > std::chrono::milliseconds(750) || queued->isFinished(); }));
        QCOMPARE(server.count(), Most);
        qDeleteAll(holders);

        const RunRecord record = test::awaitRun(queued);
        QCOMPARE(test::outcomesOf(record), u"200"_s);
        QVERIFY(test::lastHopOf(record).phases.setup >= std::chrono::milliseconds(700));
        QCOMPARE(server.count(), Most + 1);
    }

    void oneLostConnectionFailsOneRun()
    {
        test::RecordingServer server("200 delay:20ms*5,reset,200 delay:20ms");
        Client client;
        QList<Run *> runs;
        for (int i = 0; i < 3 * Most; ++i)
            runs.append(test::startRun(client, test::requestTo(server.url(), "POST"), "none"));

        QCOMPARE(std::ranges::count_if(runs, [](Run *run) { return !test::awaitRun(run).succeeded(); }), 1);
        QCOMPARE(server.count(), 3 * Most);
        for (const test::RecordingServer::Arrival &arrival : server.arrivals())
            QVERIFY(arrival.connection <= Most + 1);
    }

    void oldestIdleConnectionMakesRoom()
    {
        std::deque<test::RawServer> servers;
        Client client;
        for (int i = 0; i <= Most; ++i) {
            const QString url = servers.emplace_back(QList{test::RawReply::whole(200)}).url();
            QVERIFY(test::runToEnd(client, test::requestTo(url)).succeeded());
        }
        QVERIFY(test::eventually([&] { return servers[0].openCount() == 0; }));
        QCOMPARE(servers[1].openCount(), 1);
    }

    void leaksNoSocketOrThread_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("attempts");
        QTest::newRow("answered") << "503" << 10'000;
        QTest::newRow("closed after each") << "503 connection:close" << 300;
        QTest::newRow("failed") << "reset*100,close*100,truncate" << 300;
    }

    void leaksNoSocketOrThread()
    {
        QFETCH(QString, script);
        QFETCH(int, attempts);
        test::RecordingServer server(script + u"*%1,200"_s.arg(attempts));
        const qsizetype filesWithNoClient = test::countOwn("fd");
        const qsizetype threadsWithNoClient = test::countOwn("task");
        {
            Client client;
            const RunRecord record = test::runToEnd(client, test::requestTo(server.url()),
                                                    u"fixed delay=0 attempts=%1"_s.arg(attempts));
            QCOMPARE(record.attemptCount(), attempts);
            QCOMPARE(server.count(), attempts);
            // One connection, with both of its ends in this process, and two threads.
            QVERIFY(test::eventually([&] { return test::countOwn("fd") <= filesWithNoClient + 10; }));
            QVERIFY(test::eventually([&] { return test::countOwn("task") <= threadsWithNoClient + 3; }));
        }
        QVERIFY(test::eventually([&] { return test::countOwn("fd") <= filesWithNoClient + 1; }));
    }
};

REDIAL_TEST(ConnectionPoolTest)

} // namespace redial

#include "connection_pool_test.moc"
