#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTcpSocket>

#include <csignal>

namespace redial {

/// `redial send` as a retrying client: what it does is counted at the server.
class CliRetryTest : public QObject
{
    Q_OBJECT

private slots:
    void runsEndAsThePolicySays_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QString>("stop");
        const auto row = [](const char *script, const char *policy, const QStringList &options, int requests,
                            const char *stop) {
            QTest::addRow("%s / %s / %s", script, policy, qPrintable(options.join(u' ')))
                << script << policy << options << requests << stop;
        };
        row("500,500,200", "", {}, 3, "success");
        row("reset,close,truncate,200", "attempts=4", {}, 4, "success");
        row("503", "", {}, 3, "attempts-exhausted");
        row("404", "", {}, 1, "not-retryable");
        row("503 retry-after:0,200", "", {}, 2, "success");
        row("429 retry-after:900", "deadline=60s", {}, 1, "retry-after-too-long");
        row("429 retry-after:90", "deadline=60s", {}, 1, "time-exhausted");
        row("hang", "deadline=2s", {}, 1, "time-exhausted");
        row("hang,200", "timeout=2s", {}, 2, "success");
        row("drop-reply,200", "", {"-d", "x"}, 1, "unsafe-to-repeat");
        row("drop-reply,200", "", {"-d", "x", "-X", "PUT"}, 2, "success");
        row("429,200", "", {"-d", "x"}, 2, "success");
        row("302 location:/b,200", "", {"--no-redirect"}, 1, "success");
        row("404", "", {"--expect", "status == 404"}, 1, "success");
        row("200 body:{\"n\":1}", "", {"--expect", "status == 200", "--expect", "$.n > 1"}, 1,
            "check-failed");
        row(R"(200 body:{"n":1},200 body:{"n":2})", "", {"--until", "$.n == 2"}, 2, "success");
        row("404,200", "", {"--until", "status == 200"}, 2, "success");
        row("202,200", "", {"-d", "x", "--until", "status == 200"}, 1, "unsafe-to-repeat");
    }
    void runsEndAsThePolicySays()
    {
        QFETCH(QString, script);
        QFETCH(QString, policy);
        QFETCH(QStringList, options);
        QFETCH(int, requests);
        QFETCH(QString, stop);
        const test::WitnessServer server(script);
        const test::ProgramResult result =
            server.send(options << "--json"
                                << "--retry" << policy.prepend("fixed delay=1ms "));

        QCOMPARE(result.json()["stop"].toString(), stop);
        QCOMPARE(result.json()["outcome"].toString(),
                 stop == u"success" ? QString("succeeded") : QString("failed"));
        QCOMPARE(result.status, stop == u"success" ? 0 : 1);
        QCOMPARE(result.json()["attempts"].toArray().size(), requests);
        QCOMPARE(server.requests().size(), requests);
    }

    void jsonTellsOfEveryAttempt()
    {
        const test::WitnessServer server("reset,429 retry-after-ms:80,201 x-a:1 body:done");
        const test::ProgramResult result =
            server.send({"--json", "--seed", "7", "--retry", "fixed delay=20ms"});
        const QJsonObject run = result.json();

        QCOMPARE(run["seed"].toInt(), 7);
        QCOMPARE(test::missingKeys(run["attempts"][0], {"number", "start_ms", "duration_ms", "status",
                                                        "error", "reused_connection", "wait_ms", "reason"}),
                 QStringList());
        QCOMPARE(result.column("attempts", "number"), "[1,2,3]");
        QCOMPARE(result.column("attempts", "status"), "[null,429,201]");
        QCOMPARE(result.column("attempts", "error"), "[\"reset\",null,null]");
        QCOMPARE(result.column("attempts", "reused_connection"), "[false,false,true]");
        QCOMPARE(result.column("attempts", "wait_ms"), "[20,80,null]");
        QVERIFY(run["attempts"][2]["start_ms"].toDouble() >= run["attempts"][1]["start_ms"].toDouble() + 80);
        QCOMPARE(run["response"]["status"].toInt(), 201);
        QCOMPARE(run["response"]["body"].toString(), "done");
        const QJsonArray headers = run["response"]["headers"].toArray();
        QVERIFY(headers.contains(QJsonArray{"x-a", "1"}));
    }

    void aClosedPortListsItsAttempts()
    {
        // Bound but not listening, so that no other server can take the port.
        QTcpSocket holder;
        QVERIFY(holder.bind(QHostAddress::LocalHost));
        const QString url = QString("127.0.0.1:%1").arg(holder.localPort());
        const test::ProgramResult result =
            test::Program({"send", url, "-d", "x", "--json", "--retry", "fixed delay=0"}).finish();
        QCOMPARE(result.status, 1);
        QCOMPARE(result.column("attempts", "error"), "[\"refused\",\"refused\",\"refused\"]");
        QVERIFY(result.json()["response"].isNull());
    }

    void aDateIsWaitedForByTheServersClock()
    {
        const test::WitnessServer server(
            R"(503 date:"Sun, 06 Nov 1994 08:49:37 GMT" retry-after:"Sun, 06 Nov 1994 08:49:38 GMT",200)");
        const test::ProgramResult result = server.send({"--json", "--retry", "fixed delay=0"});
        QCOMPARE(result.column("attempts", "wait_ms"), "[1000,null]");
        QVERIFY(result.json().value("attempts")[1]["start_ms"].toDouble() >= 1000);
    }

    void theReportedSeedRepeatsTheWaits()
    {
        const test::WitnessServer server("503");
        const QStringList options{"--json", "--retry", "delay=5ms jitter=full"};
        const test::ProgramResult first = server.send(options);
        const auto waitsWith = [&](qint64 seed) {
            return server.send(options + QStringList{"--seed", QString::number(seed)})
                .column("attempts", "wait_ms");
        };
        const qint64 seed = first.json()["seed"].toInteger();
        QCOMPARE(waitsWith(seed), first.column("attempts", "wait_ms"));
        QVERIFY(waitsWith(seed + 1) != first.column("attempts", "wait_ms"));
    }

    void progressHasALineForEachAttempt()
    {
        const test::WitnessServer server("429 retry-after:2m30s,503 body:sorry");
        test::ProgramResult result = server.send({"--retry", "fixed attempts=2 delay=5ms"});
        QCOMPARE(result.output, "sorry");
        QCOMPARE(result.errors.replace(QRegularExpression(" in [0-9.]+ m?s"), " in T"),
                 "#1 429 Too Many Requests in T; waiting 5 ms: 5 ms backoff; Retry-After is malformed and "
                 "was not used\n"
                 "#2 503 Service Unavailable in T\n"
                 "Gave up after 2 attempts in T; the last ended with 503 Service Unavailable.\n");
    }

    void everyFailedCheckIsNamed()
    {
        const test::WitnessServer server("200");
        const QString errors =
            server.send({"--expect", "status == 201", "--expect", "status < 300", "--expect", "attempts > 1"})
                .errors;
        QVERIFY2(errors.endsWith(
                     "\nExpected status == 201, but found 200.\nExpected attempts > 1, but found 1.\n"),
                 qPrintable(errors));
    }

    void theOfferedFixWorks()
    {
        const test::WitnessServer server("drop-reply*2,201");
        const QString errors = server.send({"-d", "x", "--retry", "fixed delay=0"}).errors;
        QVERIFY(errors.contains("the server may have applied this POST"));
        const QString fix = QRegularExpression("idempotency key: --retry '(.*)'").match(errors).captured(1);

        QCOMPARE(server.send({"-d", "x", "--retry", fix}).status, 0);
        const QList<ReceivedRequest> requests = server.requests();
        QCOMPARE(requests.size(), 3);
        QVERIFY(requests[1].headers.contains("Idempotency-Key"));
        QCOMPARE(requests[2].headers, requests[1].headers);
    }

    void anInterruptStillGivesOneDocument_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QList<int>>("numbers");
        QTest::newRow("SIGINT in a wait") << "503" << QList{SIGINT};
        QTest::newRow("SIGINT in flight") << "hang" << QList{SIGINT};
        QTest::newRow("SIGTERM in a body") << "trickle" << QList{SIGTERM};
        QTest::newRow("heard twice") << "503" << QList{SIGINT, SIGTERM};
    }
    void anInterruptStillGivesOneDocument()
    {
        QFETCH(QString, script);
        QFETCH(QList<int>, numbers);
        const test::WitnessServer server(script);
        test::Program program({"send", server.url(), "--json", "--retry", "fixed delay=1h timeout=none"});
        QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 1, test::Program::PatienceMs);
        QVERIFY(script != u"503" || program.waitForProgress("waiting"));
        for (const int number : numbers)
            program.sendSignal(number);

        const test::ProgramResult result = program.finish();
        QCOMPARE(result.status, 130);
        QCOMPARE(result.json()["outcome"].toString(), "cancelled");
        QCOMPARE(result.json()["stop"].toString(), "cancelled");
        QCOMPARE(result.column("attempts", "number"), "[1]");
        QCOMPARE(server.requests().size(), 1);
    }
};

REDIAL_TEST(CliRetryTest)

} // namespace redial

#include "cli_retry_test.moc"
