#include "core/checks/check.h"
#include "core/lab/fault_connection.h"
#include "core/lab/setup_keys.h"
#include "core/lab/setup_values.h"
#include "tests/support/bare_client.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSignalSpy>

namespace redial {

class LabFaultsTest : public QObject
{
    Q_OBJECT

    static QJsonObject bodyOf(const QByteArray &answer)
    {
        return QJsonDocument::fromJson(answer.mid(answer.indexOf("\r\n\r\n"))).object();
    }

private slots:
    void eachCallMeetsTheScriptFromItsStart()
    {
        test::RunningLab lab("script = 503, reset, 200");
        QCOMPARE(lab.statuses(1, "GET /a"), "503");
        QCOMPARE(lab.statuses(1, "GET /a?b"), "503");
        QCOMPARE(lab.statuses(1, "PUT /a", {}, "one"), "503");
        QCOMPARE(lab.statuses(1, "PUT /a", {}, "two"), "503");
        QCOMPARE(lab.statuses(4, "GET /a"), "lost,200,503,lost");
        QCOMPARE(lab.calls(), "503,reset,200 | 503 | 503 | 503 | 503,reset");
    }

    void theFirstRouteThatMatchesAnswers_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("status");
        QTest::newRow("method and path") << "POST /orders?x=1"_ba
                                         << "201"_ba;
        QTest::newRow("another method") << "GET /orders"_ba
                                        << "404"_ba;
        QTest::newRow("a longer path") << "POST /orders2"_ba
                                       << "404"_ba;
        QTest::newRow("wildcards") << "GET /orders/7/items/8"_ba
                                   << "202"_ba;
        QTest::newRow("the later route") << "GET /orders/7"_ba
                                         << "203"_ba;
        QTest::newRow("a whole URL") << "POST http://elsewhere.invalid/orders"_ba
                                     << "201"_ba;
        QTest::newRow("not ASCII") << "GET /caf%C3%A9"_ba
                                   << "206"_ba;
    }
    void theFirstRouteThatMatchesAnswers()
    {
        QFETCH(QByteArray, start);
        const test::RunningLab lab(
            u"script = 404\n[post /orders]\nscript = 201\n[/orders/*/items/*]\nscript = 202\n[/orders/*]\nscript = 203\n[/café]\nscript = 206"_s);
        QTEST(lab.statuses(1, start), "status");
    }

    void aSeedRepeatsTheLuck()
    {
        const auto draw = [](int seed) {
            return test::RunningLab(u"seed = %1\nrandom = 30% 503, 10% close"_s.arg(seed))
                .statuses(200, "GET /");
        };
        const QByteArray first = draw(7);
        QCOMPARE(draw(7), first);
        QVERIFY(draw(8) != first);
        QVERIFY(std::abs(first.count("503") - 60) < 20);
        QVERIFY(std::abs(first.count("lost") - 20) < 13);
    }

    void latencyIsNeverShort()
    {
        test::RunningLab lab("latency = 20ms..40ms\nscript = 200 delay:10ms");
        QCOMPARE(lab.statuses(3, "GET /"), "200,200,200");
        for (const auto &audited : lab.audit().calls())
            QVERIFY(*audited->call.attempts.first().end - audited->call.attempts.first().start
                    >= std::chrono::milliseconds(30));
    }

    void aLimiterSaysWhenItWillAdmit_data()
    {
        QTest::addColumn<QString>("limit");
        QTest::addColumn<QList<int>>("milliseconds");
        QTest::addColumn<QByteArray>("verdicts");
        QTest::newRow("bucket") << "1/2s burst=2" << QList{0, 0, 0, 1500, 2000, 60'000, 60'000, 60'000}
                                << "r=1;t=2 r=0;t=2 wait 2 wait 1 r=0;t=2 r=1;t=2 r=0;t=2 wait 2"_ba;
        QTest::newRow("window") << "window 2/10s" << QList{1000, 5000, 5500, 10'999, 11'000, 38'000}
                                << "r=1;t=10 r=0;t=6 wait 6 wait 1 r=1;t=10 r=1;t=3"_ba;
    }
    void aLimiterSaysWhenItWillAdmit()
    {
        QFETCH(QString, limit);
        QFETCH(QList<int>, milliseconds);
        RateLimiter limiter(*parseRateLimit(limit));
        QByteArrayList verdicts;
        for (const int time : milliseconds) {
            const auto [isAllowed, headers] = limiter.admit(std::chrono::milliseconds(time));
            verdicts.append(isAllowed ? headers.value("RateLimit")->mid(6)
                                      : "wait " + *headers.value("Retry-After"));
        }
        QTEST(verdicts.join(' '), "verdicts");
    }

    void aClientThatWaitsAsItIsToldIsAdmitted()
    {
        Random random(5);
        for (int trial = 0; trial < 200; ++trial) {
            const auto upTo = [&random](int most) { return static_cast<int>(1 + random.bits() % most); };
            RateLimiter limiter({static_cast<RateLimit::Kind>(trial % 2), upTo(9),
                                 std::chrono::milliseconds(upTo(9000)), upTo(5)});
            Duration now{};
            for (int request = 0; request < 100; ++request) {
                now += std::chrono::milliseconds(upTo(300));
                if (const auto verdict = limiter.admit(now); !verdict.isAllowed) {
                    now += std::chrono::seconds(verdict.headers.value("Retry-After")->toInt());
                    QVERIFY(limiter.admit(now).isAllowed);
                }
            }
        }
    }

    void redialGetsThroughARealLimit()
    {
        test::RunningLab lab("limit = window 1/1s");
        QVERIFY(lab.ask("GET /first").contains("RateLimit-Policy: \"lab\";q=1;w=1\r\n"));
        QCOMPARE(test::outcomesOf(test::runToEnd(test::requestTo(lab.url()), "fixed delay=1ms")), "429,200");
        QCOMPARE(lab.rules(), "");
    }

    void anOutageRefusesConnectionsAndEnds()
    {
        test::RunningLab lab("outage = 400ms\nscript = 200");
        const RunRecord record = test::runToEnd(test::requestTo(lab.url()), "fixed delay=50ms attempts=200");
        QVERIFY(test::outcomesOf(record).startsWith(u"refused,"));
        QVERIFY(record.succeeded());

        test::BareClient held(lab.port());
        QVERIFY(!held.ask(test::requestBytes("GET /")).isEmpty());
        lab.server().goDownFor(std::chrono::hours(1));
        QCOMPARE(held.awaitEnd(), "reset");
        QVERIFY(!test::BareClient(lab.port()).isConnected());
    }

    void anOutageComesBack()
    {
        test::RunningLab lab("outage = after=20ms for=20ms every=50ms");
        const QSignalSpy changes(&lab.server(), &FaultServer::downChanged);
        QTRY_VERIFY(changes.size() >= 4);
        QCOMPARE(changes.mid(0, 4), QList<QVariantList>({{true}, {false}, {true}, {false}}));
    }

    void aJobIsPolledUntilItIsDone()
    {
        const test::RunningLab lab("[POST /exports]\nscript = 202 job:500ms");
        QVERIFY(lab.ask("POST /exports").contains("Location: /jobs/job-1\r\n"));
        QCOMPARE(bodyOf(lab.ask("POST /exports"))[u"state"].toString(), "running");
        const RunRecord record =
            test::runToEnd(test::requestTo(lab.url("/jobs/job-2")), "scheduled every=50ms",
                           {.checks = {*Check::parse("$.state == \"done\"", Check::Kind::Until)}});
        QVERIFY(record.succeeded());
        QCOMPARE(lab.statuses(1, "GET /jobs/job-3"), "404");
    }

    void anEchoGivesTheRequestBack()
    {
        const test::RunningLab lab("script = echo");
        const QJsonObject echo = bodyOf(lab.ask("PUT /a?b=\"", "X-A: 1\r\nx-a: 2\r\n", "\"text\""));
        QCOMPARE(echo[u"target"].toString(), "/a?b=\"");
        QCOMPARE(echo[u"headers"][u"x-a"].toString(), "1, 2");
        QCOMPARE(echo[u"body"].toString(), "\"text\"");
        QCOMPARE(bodyOf(lab.ask("PUT /", {}, "\xff"))[u"body"].toString(), "/w==");
    }

    void anyTargetLeavesTheUsualBodyValid()
    {
        const test::RunningLab lab("");
        QCOMPARE(bodyOf(lab.ask("GET /\"\\\xff"))[u"request"][u"target"].toString(), "/%22%5C%FF");
        QCOMPARE(bodyOf(lab.ask("GET /a%20b%25"))[u"request"][u"target"].toString(), "/a%20b%25");
    }

    void anOversizedBodyIsRefusedBeforeItIsSent()
    {
        test::RunningLab lab("");
        test::BareClient client(
            lab.port(),
            test::requestBytes("POST /", "Expect: 100-continue\r\nContent-Length: 9000000000\r\n"));
        QCOMPARE(client.awaitEnd(), "close");
        QCOMPARE(client.statuses(), "413");
        QCOMPARE(lab.audit().summary(), "0 calls, 0 attempts, 0 effects, 1 request turned away unread");
    }

    void slowAndDeafClientsHoldUpNoOther()
    {
        test::RunningLab lab(u"[/large]\nscript = 200 body:"_s + QString(500'000, u'x'));
        test::BareClient idle(lab.port());
        test::BareClient slowHead(lab.port(), "GET / HTTP/1.1\r\nX-A");
        test::BareClient slowBody(lab.port(), "PUT / HTTP/1.1\r\nContent-Length: 9\r\n\r\nabc");
        test::BareClient deaf(lab.port(), test::requestBytes("GET /large").repeated(1000));
        deaf.stall();
        QCOMPARE(lab.statuses(2, "GET /"), "200,200");

        QTRY_COMPARE_WITH_TIMEOUT(slowHead.statuses() + slowBody.statuses(), "408408",
                                  3 * FaultConnection::Patience / std::chrono::milliseconds(1));
        QVERIFY(lab.audit().totals().attempts < 100);
        QVERIFY(idle.ask(test::requestBytes("GET /")).startsWith("HTTP/1.1 200"));
    }

    void aPortInUseIsNamed()
    {
        const test::RunningLab lab("");
        const Result<QUrl> second = FaultServer().start({.port = lab.port()});
        QVERIFY(second.error().message.startsWith(u"Port %1 is in use"_s.arg(lab.port())));
    }
};

REDIAL_TEST(LabFaultsTest)

} // namespace redial

#include "lab_faults_test.moc"
