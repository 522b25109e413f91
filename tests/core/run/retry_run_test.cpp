#include "core/run/summary.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

using namespace std::chrono_literals;

/// Policies carried out against a real server.
class RetryRunTest : public QObject
{
    Q_OBJECT

private slots:
    void tellsOfEachEventInOrder()
    {
        test::RecordingServer server("500,500,200");
        Client client;
        Run *run = test::startRun(client, test::requestTo(server.url()), "fixed delay=10ms");
        QStringList events;
        const auto note = [&events](const QString &event) {
            return [&events, event](const Attempt &attempt) {
                events.append(event + QString::number(attempt.number));
            };
        };
        connect(run, &Run::attemptStarted, this, note("start"));
        connect(run, &Run::responseStarted, this, note("head"));
        connect(run, &Run::attemptFinished, this, note("end"));

        const RunRecord record = test::awaitRun(run);

        QCOMPARE(events.join(u' '), u"start1 head1 end1 start2 head2 end2 start3 head3 end3"_s);
        QCOMPARE(test::outcomesOf(record), u"500,500,200"_s);
        QVERIFY(record.succeeded());
        QVERIFY(test::bodyOf(record).contains(R"("number":3)"));
        QVERIFY(!record.find(1)->reusedConnection);
        QVERIFY(record.find(3)->reusedConnection);
        QCOMPARE(server.arrivals().last().connection, 1);
    }

    void endsAsThePolicySays_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("outcomes");
        QTest::addColumn<QString>("stop");
        const auto row = [](const char *method, const char *script, const char *policy, const char *outcomes,
                            const char *stop) {
            QTest::addRow("%s %s; %s", method, script, policy)
                << method << script << policy << outcomes << stop;
        };
        row("GET", "reset,close,truncate,200", "attempts=4", "reset,reset,truncated,200", "success");
        row("GET", "503", "attempts=2", "503,503", "attempts-exhausted");
        row("GET", "404", "", "404", "not-retryable");
        row("GET", "503 retry-after:0,200", "", "503,200", "success");
        row("GET", "503 retry-after:date-10,200", "", "503,200", "success");
        row("GET", "429 retry-after:900", "", "429", "retry-after-too-long");
        row("GET", "429 retry-after:200", "deadline=60s", "429", "time-exhausted");
        row("GET", "hang,200 delay:100ms", "timeout=700ms", "timeout,200", "success");
        row("GET", "trickle", "timeout=300ms attempts=1", "timeout", "attempts-exhausted");
        row("GET", "hang", "deadline=300ms", "timeout", "time-exhausted");
        row("PUT", "drop-reply,200", "", "reset,200", "success");
        row("POST", "drop-reply,200", "", "reset", "unsafe-to-repeat");
        row("POST", "500,200", "", "500", "unsafe-to-repeat");
        row("POST", "hang,200", "timeout=300ms", "timeout", "unsafe-to-repeat");
        row("POST", "429,503 retry-after:0,200", "", "429,503,200", "success");
        row("POST", "429,200", "unsafe=never", "429", "unsafe-to-repeat");
        row("POST", "drop-reply,200", "unsafe=always", "reset,200", "success");
    }

    void endsAsThePolicySays()
    {
        QFETCH(QString, method);
        QFETCH(QString, script);
        QFETCH(QString, policy);
        QFETCH(QString, outcomes);
        QFETCH(QString, stop);
        test::RecordingServer server(script);

        const RunRecord record =
            test::runToEnd(test::requestTo(server.url(), method), u"fixed delay=1ms "_s + policy);

        QCOMPARE(test::outcomesOf(record), outcomes);
        QCOMPARE(test::stopOf(record), stop);
        QCOMPARE(server.count(), record.attemptCount());
        QVERIFY(!record.attempts().back().wait());
    }

    void waitsAreNeverEarly()
    {
        test::RecordingServer server("503");
        const RunRecord record =
            test::runToEnd(test::requestTo(server.url()), "exponential delay=40ms jitter=none attempts=5");

        QCOMPARE(server.count(), 5);
        QCOMPARE(record.response()->status, 503);
        Duration wait = 40ms;
        for (int number = 1; number < 5; ++number, wait *= 2) {
            QCOMPARE(record.find(number)->wait(), wait);
            QVERIFY(record.find(number + 1)->start - record.find(number)->end >= wait);
            QVERIFY(server.gapBefore(number) >= wait);
        }
    }

    void heedsTheServersHint()
    {
        test::RecordingServer server("429 retry-after-ms:150,429 retry-after:2m30s,200");
        const RunRecord record = test::runToEnd(test::requestTo(server.url()), "fixed delay=1ms");

        QVERIFY(record.succeeded());
        QVERIFY(server.gapBefore(1) >= 150ms);
        QCOMPARE(record.find(2)->wait(), Duration(1ms));
        QVERIFY(reasonAfter(*record.find(2), record).contains(u"Retry-After is malformed"));
    }

    void timeLimitsAreNeverEarly()
    {
        test::RecordingServer server("hang");
        const Request request = test::requestTo(server.url());
        QVERIFY(test::runToEnd(request, "none timeout=100ms").find(1)->duration() >= 100ms);
        QVERIFY(test::runToEnd(request, "fixed deadline=100ms").totalTime() >= 100ms);
    }

    void noAttemptStartsAfterTheWindow()
    {
        test::RecordingServer server("503");
        const RunRecord record =
            test::runToEnd(test::requestTo(server.url()), "scheduled every=20ms for=200ms");

        QCOMPARE(test::stopOf(record), u"time-exhausted"_s);
        QVERIFY(record.attempts().back().start < 200ms);
        QCOMPARE(server.count(), record.attemptCount());
    }

    void closedPortIsSafeToRetry()
    {
        const QString url = u"http://127.0.0.1:%1"_s.arg(test::releasedPort());
        const RunRecord record = test::runToEnd(test::requestTo(url, "POST"), "fixed delay=1ms");

        QCOMPARE(test::outcomesOf(record), u"refused,refused,refused"_s);
        QVERIFY(!record.response());
        QVERIFY(!test::lastHopOf(record).sent);
        QVERIFY(!test::lastHopOf(record).reusedConnection);
    }

    void idempotencyKeyLastsForOneSend()
    {
        test::RecordingServer server("drop-reply,200");
        const QString policy = "fixed delay=1ms idempotency-key=auto";
        const auto keyOf = [&server](int index) {
            return server.request(index).headers.value("Idempotency-Key").value_or("");
        };

        QCOMPARE(test::outcomesOf(test::runToEnd(test::requestTo(server.url(), "POST"), policy)),
                 u"reset,200"_s);
        QVERIFY(test::runToEnd(test::requestTo(server.url(), "POST"), policy).succeeded());
        QVERIFY(test::runToEnd(test::requestTo(server.url(), "POST", {{"Idempotency-Key", "mine"}}), policy)
                    .succeeded());

        QCOMPARE(keyOf(0).size(), 36);
        QCOMPARE(keyOf(1), keyOf(0));
        QVERIFY(keyOf(2) != keyOf(0));
        QCOMPARE(keyOf(3), "mine");
    }

    void checksJudgeTheResponse_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<Check::Kind>("kind");
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("outcomes");
        QTest::addColumn<QString>("stop");
        using enum Check::Kind;
        QTest::newRow("until") << "202,202,200" << Until << "$.request.number == 3"
                               << "202,202,200"
                               << "success";
        QTest::newRow("until status") << "404,200" << Until << "status == 200"
                                      << "404,200"
                                      << "success";
        QTest::newRow("until never") << "200" << Until << "status == 201"
                                     << "200,200,200"
                                     << "attempts-exhausted";
        QTest::newRow("expected error") << "503" << Expect << "status == 503"
                                        << "503"
                                        << "success";
        QTest::newRow("expect fails") << "200" << Expect << "body contains nope"
                                      << "200"
                                      << "check-failed";
        QTest::newRow("large body") << u"200,200 body:%1end"_s.arg(QString(200'000, u'x')) << Until
                                    << "body contains xend"
                                    << "200,200"
                                    << "success";
    }

    void checksJudgeTheResponse()
    {
        QFETCH(QString, script);
        QFETCH(Check::Kind, kind);
        QFETCH(QString, check);
        QFETCH(QString, outcomes);
        QFETCH(QString, stop);
        test::RecordingServer server(script);

        const RunRecord record = test::runToEnd(test::requestTo(server.url()), "fixed delay=1ms",
                                                {.checks = {*Check::parse(check, kind)}});

        QCOMPARE(test::outcomesOf(record), outcomes);
        QCOMPARE(test::stopOf(record), stop);
        QCOMPARE(record.attempts().back().details->checks.first().passed, record.succeeded());
    }

    void recordedRunReplaysFromItsSeed()
    {
        const QString script = "503,reset,429 retry-after-ms:7,truncate,500,200";
        const QString policy = "exponential delay=2ms jitter=decorrelated max-delay=20ms attempts=9";
        test::RecordingServer server(script);
        const RunRecord record = test::runToEnd(test::requestTo(server.url()), policy);
        server.play(script);
        const RunRecord again =
            test::runToEnd(test::requestTo(server.url()), policy, {.seed = record.seed()});

        QCOMPARE(record.attemptCount(), 6);
        QCOMPARE(again.attemptCount(), 6);
        RetryMachine machine(record.policy());
        Random random(record.seed());
        for (const Attempt &attempt : record.attempts()) {
            QCOMPARE(attempt.decision, machine.decide(attempt.end, attempt.outcome, random.draw()));
            QCOMPARE(again.find(attempt.number)->decision, attempt.decision);
        }
    }
};

REDIAL_TEST(RetryRunTest)

} // namespace redial

#include "retry_run_test.moc"
