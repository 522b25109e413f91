#include "core/run/summary.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QPointer>
#include <QSemaphore>
#include <QThreadPool>

namespace redial {

/// Every wait here is far longer than the tests' patience, so a run that ends at all was cut short.
class CancelTest : public QObject
{
    Q_OBJECT

    /// Whether the server has the request, and the record has got as far as this outcome.
    static bool reaches(const Run &run, const test::RecordingServer &server, int status)
    {
        return test::eventually([&] {
            const Attempt *first = run.record().find(1);
            return server.count() == 1 && first && first->outcome.status == status;
        });
    }

    static void addPhases()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("awaiting the answer") << "hang" << 0 << "cancelled";
        QTest::newRow("downloading") << "200 content-length:9999" << 200 << "cancelled";
        QTest::newRow("holding a redirect") << "303 location:/next retry-after:200" << 303 << "cancelled";
        QTest::newRow("waiting") << "503" << 503 << "503";
    }

private slots:
    void cancelEndsTheRun_data() { addPhases(); }

    void cancelEndsTheRun()
    {
        QFETCH(QString, script);
        QFETCH(int, status);
        QFETCH(QString, outcome);
        test::RecordingServer server(script);
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed delay=1h timeout=none");
        QVERIFY(reaches(*run, server, status));
        QVERIFY(test::eventually([&] { return status != 503 || run->record().find(1)->wait(); }));

        run->cancel();

        QVERIFY(test::eventually([run] { return run->isFinished(); }));
        QCOMPARE(test::stopOf(run->record()), u"cancelled"_s);
        QCOMPARE(test::outcomesOf(run->record()), outcome);
        QVERIFY(test::lastHopOf(run->record()).sent);
        QCOMPARE(server.count(), 1);
    }

    void aStalledCallerHoldsAnEndlessRunBack()
    {
        test::RecordingServer server("503");
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed delay=0 attempts=unlimited");
        // No event loop runs here, so nothing is heard.
        for (int naps = 0; naps < 3000 && server.count() < Runner::MostUnheard; ++naps)
            QTest::qSleep(10);
        QTest::qSleep(100);
        QCOMPARE(server.count(), Runner::MostUnheard);

        QVERIFY(test::eventually([&] { return run->record().attemptCount() > 2 * Runner::MostUnheard; }));
        run->cancel();
        QCOMPARE(test::stopOf(test::awaitRun(run)), u"cancelled"_s);
    }

    void deletingTheClientAbandonsTheRun_data() { addPhases(); }

    void deletingTheClientAbandonsTheRun()
    {
        QFETCH(QString, script);
        QFETCH(int, status);
        test::RecordingServer server(script);
        auto client = std::make_unique<Client>();
        const QPointer<Run> run =
            test::startRun(*client, test::requestTo(server.url()), "fixed delay=1h timeout=none");
        QVERIFY(reaches(*run, server, status));

        client.reset();

        QVERIFY(run.isNull());
        QCOMPARE(server.count(), 1);
    }

    void deletingTheRunDropsItsConnection()
    {
        test::RawServer server({test::RawReply()});
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed delay=0 timeout=none");
        QVERIFY(test::eventually([&] { return server.requests().size() == 1; }));

        delete run;

        QVERIFY(test::eventually([&] { return server.openCount() == 0; }));
        QCOMPARE(server.acceptedCount(), 1);
    }

    void cancelAtAnyMomentTellsTheTruth()
    {
        test::RecordingServer server("hang");
        Client client;
        qsizetype mayHaveArrived = 0;
        for (int microseconds = 0; microseconds < 3000; microseconds += 50) {
            Run *run = test::startRun(client, test::requestTo(server.url(), "POST"), "fixed");
            QThread::usleep(microseconds);
            run->cancel();
            const RunRecord record = test::awaitRun(run);
            QCOMPARE(test::outcomesOf(record), u"cancelled"_s);
            mayHaveArrived += test::lastHopOf(record).sent ? 1 : 0;
        }
        QVERIFY(server.count() <= mayHaveArrived);
    }

    void clientCanBeDeletedAtAnyMoment()
    {
        test::RecordingServer server("503,reset,503");
        for (int microseconds = 0; microseconds < 3000; microseconds += 100) {
            QPointer<Run> run;
            {
                Client client;
                run =
                    test::startRun(client, test::requestTo(server.url()), "fixed delay=0 attempts=unlimited");
                QThread::usleep(microseconds);
            }
            QVERIFY(run.isNull());
        }
    }

    void cancelDoesNotAwaitChecks()
    {
        // With every worker busy, the checks of a large body cannot start.
        QThreadPool &workers = *QThreadPool::globalInstance();
        QSemaphore done;
        for (int i = 0; i < workers.maxThreadCount(); ++i)
            workers.start([&done] { done.acquire(); });
        const auto release = qScopeGuard([&] {
            done.release(workers.maxThreadCount());
            workers.waitForDone();
        });
        constexpr qsizetype BodySize = 200'000;
        test::RecordingServer server(u"200 body:"_s + QString(BodySize, u'x'));
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "none",
                                  {.checks = {*Check::parse("body contains x", Check::Kind::Expect)}});
        QVERIFY(reaches(*run, server, 200));
        QVERIFY(test::eventually(
            [run] { return test::lastHopOf(run->record()).response->body->size() == BodySize; }));

        run->cancel();

        QCOMPARE(test::stopOf(test::awaitRun(run)), u"cancelled"_s);
    }

    void retryNowCutsTheWaitShort()
    {
        test::RecordingServer server("503,200");
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed delay=1h");
        connect(run, &Run::attemptFinished, run, &Run::retryNow);

        const RunRecord record = test::awaitRun(run);

        QCOMPARE(test::outcomesOf(record), u"503,200"_s);
        QVERIFY(record.find(2)->startedEarly);
        QVERIFY(reasonAfter(*record.find(1), record).endsWith(u"cut short by Retry now"));
    }

    void retryNowLeavesAnAttemptInFlightAlone()
    {
        test::RecordingServer server("hang");
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed");
        QVERIFY(reaches(*run, server, 0));

        run->retryNow();
        run->cancel();

        QCOMPARE(test::awaitRun(run).attemptCount(), 1);
    }

    void runCanBeDeletedFromItsOwnSignal()
    {
        test::RecordingServer server("503");
        Client client;
        const QPointer<Run> run = test::startRun(client, test::requestTo(server.url()), "fixed delay=1h");
        connect(run, &Run::attemptFinished, this, [run] { delete run; });

        QVERIFY(test::eventually([&run] { return run.isNull(); }));
        QCOMPARE(server.count(), 1);
    }
};

REDIAL_TEST(CancelTest)

} // namespace redial

#include "cancel_test.moc"
