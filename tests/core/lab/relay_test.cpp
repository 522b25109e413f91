#include "tests/support/bare_client.h"
#include "tests/support/certificate.h"
#include "tests/support/nginx.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QTcpServer>

namespace redial {

class RelayTest : public QObject
{
    Q_OBJECT

private slots:
    void onlySuccessfulStepsAreForwarded()
    {
        const test::RecordingServer real("201 body:real");
        test::RunningLab lab(u"script = 503, reset, truncate, drop-reply, 200 x-lab:1\nupstream = "_s
                             + real.url("/v1/"));
        QCOMPARE(lab.statuses(3, "POST /pay?a=1", "Idempotency-Key: k\r\n", "x"), "503,lost,200");
        QCOMPARE(real.count(), 0);
        QCOMPARE(lab.ask("POST /pay?a=1", "Idempotency-Key: k\r\n", "x"), "");
        const QByteArray answer = lab.ask("POST /pay?a=1", "Idempotency-Key: k\r\n", "x");
        QVERIFY2(answer.startsWith("HTTP/1.1 201") && answer.contains("x-lab: 1") && answer.endsWith("real"),
                 answer.constData());
        QCOMPARE(real.requestLines(), "POST /v1/pay?a=1, POST /v1/pay?a=1");
        QCOMPARE(lab.audit().summary(), "1 call, 5 attempts, 2 writes sent to the server");
    }

    void aRequestGoesOnAsItCame()
    {
        const test::RecordingServer real;
        const test::RunningLab lab(u"upstream = "_s + real.url());
        test::BareClient client(lab.port());
        client.ask(
            "PUT http://elsewhere.invalid//a/%7e HTTP/1.1\r\nHost: elsewhere.invalid\r\nX-A: "
            "1\r\nConnection: x-hop\r\nX-Hop: 1\r\nx-a: 2\r\n"
            "Lab-Caller: me\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\nX-Trailer: 1\r\n\r\n");
        client.ask(test::requestBytes("GET /next"));
        QCOMPARE(real.requestLines(), "PUT //a/%7e, GET /next");
        QCOMPARE(test::linesOf(real.request(0).headers),
                 QByteArrayList({"Host: 127.0.0.1:" + QByteArray::number(real.port()), "X-A: 1", "x-a: 2",
                                 "Content-Length: 2"}));
        QCOMPARE(real.request(0).body, "ab");
        QCOMPARE(real.arrivals().last().connection, 1);
    }

    void anAnswerComesBackAsItWent_data()
    {
        QTest::addColumn<QByteArray>("sent");
        QTest::addColumn<bool>("closes");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("chunked")
            << "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n"_ba
            << false << "200"
            << "ab"_ba;
        QTest::newRow("until it closes") << "HTTP/1.0 200 OK\r\nX: 1\r\n\r\nab"_ba << true << "200"
                                         << "ab"_ba;
        QTest::newRow("after hints")
            << "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 404 No\r\nContent-Length: 1\r\n\r\na"_ba << false
            << "404"
            << "a"_ba;
        QTest::newRow("no body") << "HTTP/1.1 204 No Content\r\nX: 1\r\n\r\n"_ba << false << "204"
                                 << ""_ba;
        QTest::newRow("cut") << "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab"_ba << true << "truncated"
                             << ""_ba;
        QTest::newRow("cut chunks") << "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n"_ba
                                    << true << "truncated"
                                    << ""_ba;
        QTest::newRow("none") << ""_ba << true << "502"
                              << "before its answer was whole"_ba;
        QTest::newRow("not HTTP") << "SSH-2.0\r\n\r\n"_ba << false << "502"
                                  << "is not HTTP"_ba;
    }
    void anAnswerComesBackAsItWent()
    {
        QFETCH(QByteArray, sent);
        QFETCH(bool, closes);
        QFETCH(QByteArray, body);
        const test::RawServer real(
            {{sent, closes ? test::RawReply::Then::Close : test::RawReply::Then::KeepOpen}});
        const test::RunningLab lab(u"upstream = "_s + real.url());
        const RunRecord record = test::runToEnd(test::requestTo(lab.url(), "POST"));
        QTEST(test::outcomesOf(record), "outcome");
        QVERIFY2(body.size() > 2 ? test::bodyOf(record).contains(body) : test::bodyOf(record) == body,
                 test::bodyOf(record).constData());
        QCOMPARE(real.requests().size(), 1);
    }

    void anAnswerIsStreamed()
    {
        const test::RawServer real({{"HTTP/1.1 200 OK\r\nSet-Cookie: a=1\r\nSet-Cookie: "
                                     "b=2\r\nContent-Length: 900\r\n\r\nfirst piece"}});
        const test::RunningLab lab(u"upstream = "_s + real.url());
        auto client = std::make_unique<test::BareClient>(lab.port(), test::requestBytes("GET /"));
        QVERIFY(
            client->receives("Set-Cookie: a=1\r\nSet-Cookie: b=2\r\nContent-Length: 900\r\n\r\nfirst piece"));
        client.reset();
        QVERIFY(test::eventually([&real] { return real.openCount() == 0; }));
    }

    void largeBodiesPassWhole_data()
    {
        QTest::addColumn<bool>("secure");
        QTest::newRow("http") << false;
        QTest::newRow("https") << true;
    }
    void largeBodiesPassWhole()
    {
        QFETCH(bool, secure);
        QByteArray noise(12 << 20, '\0');
        Random random(1);
        std::ranges::generate(noise, [&random] { return static_cast<char>(random.bits()); });
        test::RawReply reply = test::RawReply::whole(200, {}, noise);
        reply.then = test::RawReply::Then::Close;
        const test::RawServer real({reply}, secure ? test::Scheme::Https : test::Scheme::Http);
        const test::RunningLab lab(u"insecure = true\nupstream = "_s + real.url());
        const RunRecord record = test::runToEnd(
            test::prepared({.method = "PUT", .url = lab.url(), .body = {BodyKind::Text, noise}}));
        QVERIFY(test::bodyOf(record) == noise);
        QCOMPARE(real.requests().first().bodySize, noise.size());
    }

    void theUpstreamsCertificateIsVerified()
    {
        const test::Nginx real("location / { return 200 'real'; }");
        test::RunningLab wary(u"upstream = "_s + real.url());
        QVERIFY(wary.ask("POST /").contains("no TLS session"));
        QCOMPARE(wary.audit().totals().forwardedWrites, 0);

        const test::RunningLab trusting(
            u"upstream = %1\ncacert = %2"_s.arg(real.url(), test::Certificate::ofServers().path()));
        test::BareClient client(trusting.port());
        for (int request = 0; request < 2; ++request)
            QVERIFY(client.ask(test::requestBytes("GET /")).endsWith("real"));
    }

    void aDeadUpstreamIsABadGateway()
    {
        test::RunningLab lab(
            u"script = drop-reply\nupstream = http://127.0.0.1:%1"_s.arg(test::releasedPort()));
        QVERIFY(lab.ask("POST /").contains("cannot connect to 127.0.0.1"));
        QCOMPARE(lab.calls(), "502");
    }

    void theUpstreamsOwnFailureKeepsTheCallOpen()
    {
        const test::RecordingServer real("503 retry-after:9, 200");
        test::RunningLab lab(u"upstream = "_s + real.url());
        QCOMPARE(lab.statuses(2, "GET /"), "503,200");
        QCOMPARE(lab.rules(), "retry-after-ignored");
    }

    void aRedirectStaysInTheLab()
    {
        test::RecordingServer real;
        real.play(u"302 location:%1, 302 location:/v1/c, 302 location:https://elsewhere.invalid/v1/d"_s.arg(
            real.url("/v1/b?x=1")));
        const test::RunningLab lab(u"upstream = "_s + real.url("/v1"));
        for (const char *location : {"/b?x=1", "/c", "https://elsewhere.invalid/v1/d"})
            QVERIFY2(lab.ask("GET /a").contains("location: "_ba + location + "\r\n"), location);
    }

    void aSlowStepIsForwardedThoughItsClientLeaves()
    {
        const test::RecordingServer real;
        test::RunningLab lab(u"script = 200 delay:1h\nupstream = "_s + real.url());
        test::BareClient client(lab.port(), test::requestBytes("POST /"));
        QTRY_COMPARE(real.count(), 1);
        QCOMPARE(lab.calls(), "in flight");
        QCOMPARE(test::RunningLab(u"latency = 30ms\nupstream = "_s + real.url()).statuses(1, "GET /"), "200");
    }

    void aPathCannotClimbOutOfTheUpstreams()
    {
        const test::RecordingServer real;
        const test::RunningLab lab(u"upstream = "_s + real.url("/v1"));
        for (const char *start : {"GET /../a", "GET /a/%2e%2E/..", "GET /..%2fa"})
            QCOMPARE(lab.statuses(1, start), "400");
        QCOMPARE(lab.statuses(1, "GET /a..b"), "200");
    }

    void aStepWithABodyIsAStub()
    {
        const test::RecordingServer real;
        const test::RunningLab lab(u"upstream = %1\n[/stub]\nscript = 200 body:mine"_s.arg(real.url()));
        QVERIFY(lab.ask("POST /stub").endsWith("mine"));
        QCOMPARE(real.count(), 0);
    }

    void aRelayedAnswerTrickles()
    {
        const test::RecordingServer real(u"200 body:"_s + QString(100, u'#'));
        const test::RunningLab lab(u"script = trickle\nupstream = "_s + real.url());
        const Clock::time_point start = Clock::now();
        QVERIFY(test::BareClient(lab.port(), test::requestBytes("GET /")).receives("####"));
        QVERIFY(since(start) >= TrickleTime * 4 / 100);
    }

    void aLabForOneRequestServesNoOther()
    {
        const test::RecordingServer real;
        FaultServer lab;
        lab.play({}, std::make_shared<Upstream>(Upstream{.url = QUrl(real.url()), .pass = "pass"}));
        test::BareClient stranger(static_cast<quint16>(lab.listen()->port()));
        QVERIFY(stranger.ask(test::requestBytes("GET /")).startsWith("HTTP/1.1 403"));
        QCOMPARE(real.count(), 0);
    }

    void stoppingTheLabClosesItsConnectionToTheUpstream()
    {
        QTcpServer real;
        QVERIFY(real.listen(QHostAddress::LocalHost));
        auto lab =
            std::make_unique<test::RunningLab>(u"upstream = http://127.0.0.1:%1"_s.arg(real.serverPort()));
        const test::BareClient client(lab->port(), test::requestBytes("GET /"));
        QTRY_VERIFY(real.hasPendingConnections());
        const QTcpSocket *relayed = real.nextPendingConnection();
        QTRY_VERIFY(relayed->bytesAvailable() > 0);
        lab.reset();
        QTRY_COMPARE(relayed->state(), QAbstractSocket::UnconnectedState);
    }

    void itCannotBeItsOwnUpstream()
    {
        const quint16 port = test::releasedPort();
        const auto upstream = std::make_shared<Upstream>(Upstream{QUrl(u"http://localhost:%1"_s.arg(port))});
        QVERIFY(FaultServer()
                    .start({.upstream = upstream, .port = port})
                    .error()
                    .message.contains(u"the lab's own"));
    }
};

REDIAL_TEST(RelayTest)

} // namespace redial

#include "relay_test.moc"
