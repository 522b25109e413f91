#include "core/http/url.h"
#include "core/run/summary.h"
#include "tests/support/nginx.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

/// Against nginx, with a test server behind it that shows what arrived.
class Http2Test : public QObject
{
    Q_OBJECT

    static QString passingTo(const QString &url)
    {
        return uR"(client_max_body_size 0;
                   proxy_buffering off;
                   proxy_http_version 1.1;
                   proxy_set_header Host $http_host;
                   proxy_set_header Connection "";
                   location / { proxy_pass %1; })"_s.arg(url);
    }

    /// Passing a request on, nginx renames and moves some headers.
    static QByteArrayList sortedHttp2Lines(const Headers &headers)
    {
        Headers renamed;
        for (const Header &header : headers)
            renamed.append(header.is("Host") ? ":authority" : header.name.toLower(), header.value);
        QByteArrayList lines = test::linesOf(renamed);
        std::ranges::sort(lines);
        return lines;
    }

private slots:
    void anEmptyPostKeepsItsQuery()
    {
        test::RecordingServer server;
        const test::Nginx nginx(passingTo(server.url("")));
        QVERIFY(test::runToEnd(test::prepared({.method = "POST", .url = nginx.url("/a?b=1")})).succeeded());
        QCOMPARE(server.requestLines(), "POST /a?b=1"_ba);
        QCOMPARE(server.request(0).bodySize, 0);
    }

    void retriesOnOneConnection()
    {
        test::RecordingServer server("500,503,200");
        const test::Nginx nginx(passingTo(server.url(""))
                                + u"add_header X-Connection $connection_requests;"_s);

        const RunRecord record = test::runToEnd(test::requestTo(nginx.url()), "fixed delay=1ms");

        QCOMPARE(test::outcomesOf(record), u"500,503,200"_s);
        QVERIFY(test::lastHopOf(record).http2);
        QVERIFY(test::lastHopOf(record).reusedConnection);
        QCOMPARE(record.response()->headers.value("X-Connection"), "3"_ba);
    }

    void recordShowsWhatWasSent_data()
    {
        QTest::addColumn<QString>("method");
        for (const char *method : {"GET", "HEAD", "POST", "DELETE", "LOCK"})
            QTest::newRow(method) << method;
    }

    void recordShowsWhatWasSent()
    {
        QFETCH(QString, method);
        test::RecordingServer server;
        const test::Nginx nginx(passingTo(server.url("")));
        const QList<Field> headers{{"X-A", "1"}, {"X-A", "2"}, {"Cookie", "a=1; b=2"}};

        const Hop hop = test::lastHopOf(
            test::runToEnd(test::requestTo(nginx.url("/a%2Fb?x=100%&y=%20"), method, headers)));

        QVERIFY(hop.http2);
        QVERIFY(!hop.failure);
        QCOMPARE(server.requestLines(), hop.request.method + ' ' + requestTarget(hop.request.url));
        QCOMPARE(sortedHttp2Lines(server.request(0).headers), sortedHttp2Lines(hop.request.headers));
    }

    void ownHostFallsBackToHttp1()
    {
        const test::Nginx nginx("return 200 $http_host;");
        const RunRecord record = test::runToEnd(test::requestTo(nginx.url(), "GET", {{"Host", "api.test"}}));

        QCOMPARE(test::bodyOf(record), "api.test");
        QVERIFY(!test::lastHopOf(record).http2);
    }

    void goAwayIsNoFailure_data()
    {
        QTest::addColumn<int>("perConnection");
        QTest::newRow("after each") << 1;
        QTest::newRow("after three") << 3;
    }

    void goAwayIsNoFailure()
    {
        QFETCH(int, perConnection);
        test::RecordingServer server;
        const test::Nginx nginx(passingTo(server.url("")) + u"keepalive_requests %1;"_s.arg(perConnection));
        Client client;
        constexpr int Requests = 30;
        for (int i = 0; i < Requests; ++i) {
            const RunRecord record = test::runToEnd(client, test::requestTo(nginx.url(), "POST"));
            QVERIFY2(record.succeeded(), qPrintable(summarize(record).detail));
            QCOMPARE(test::lastHopOf(record).reusedConnection, i % perConnection != 0);
        }
        QCOMPARE(server.count(), Requests);
    }

    void idleTimeoutIsNoFailure()
    {
        const test::Nginx nginx("keepalive_timeout 20ms; return 200;");
        const Request request = test::requestTo(nginx.url(), "POST");
        Client client;
        QVERIFY(test::runToEnd(client, request).succeeded());
        QTest::qWait(300);
        QVERIFY(test::runToEnd(client, request).succeeded());
    }

    void cutBodyIsNoSuccess_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("directives");
        QTest::newRow("stream reset")
            << "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n"_ba
            << "";
        QTest::newRow("error, stream reset")
            << "HTTP/1.1 500 Oops\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n"_ba
            << "";
        QTest::newRow("short of its length") << "HTTP/1.1 200 OK\r\n\r\nhello"_ba
                                             << "add_header Content-Length 100;";
    }

    void cutBodyIsNoSuccess()
    {
        QFETCH(QByteArray, answer);
        QFETCH(QString, directives);
        test::RawServer server({{answer}});
        const test::Nginx nginx(passingTo(server.url("")) + directives);
        Client client;
        Run *run = test::startRun(client, test::requestTo(nginx.url()), "none");
        connect(run, &Run::responseStarted, this,
                [&server] { server.endConnections(test::RawReply::Then::Close); });

        QCOMPARE(test::outcomesOf(test::awaitRun(run)), u"truncated"_s);
        QCOMPARE(server.requests().size(), 1);
    }

    void droppedRequestIsNotSentAgain()
    {
        test::RecordingServer server("500,200");
        const test::Nginx nginx(
            passingTo(server.url(""))
            + u"proxy_intercept_errors on; error_page 500 = @drop; location @drop { return 444; }"_s);

        const RunRecord record = test::runToEnd(test::requestTo(nginx.url(), "POST"));

        QCOMPARE(test::outcomesOf(record), u"reset"_s);
        QVERIFY(test::lastHopOf(record).sent);
        QCOMPARE(server.count(), 1);
    }

    void requestLostWithAKeptConnectionIsNotSentAgain()
    {
        test::RecordingServer server("200,hang");
        std::optional<test::Nginx> nginx(passingTo(server.url("")));
        // The second time, header compression makes this the smallest request there is.
        const Request request = test::requestTo(nginx->url());
        Client client;
        QVERIFY(test::runToEnd(client, request).succeeded());
        Run *run = test::startRun(client, request, "none");
        QVERIFY(test::eventually([&] { return server.count() == 2; }));

        nginx.reset();

        // Another try would have been refused.
        const RunRecord record = test::awaitRun(run);
        QCOMPARE(test::outcomesOf(record), u"reset"_s);
        QVERIFY(test::lastHopOf(record).sent);
    }

    void answerIsLeftAlone_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("header");
        QTest::newRow("NTLM") << 401 << "WWW-Authenticate: NTLM\r\n"_ba;

        QTest::newRow("Bearer") << 401 << "WWW-Authenticate: Bearer\r\n"_ba;
        QTest::newRow("bare 401") << 401 << QByteArray();
        QTest::newRow("server error") << 502 << QByteArray();
        QTest::newRow("redirect") << 307 << "Location: /next\r\n"_ba;
    }

    void answerIsLeftAlone()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, header);
        test::RawServer server({test::RawReply::whole(status, header, "the answer")});
        const test::Nginx nginx(passingTo(server.url("")));
        Request request = test::requestTo(nginx.url(), "POST");
        request.followRedirects = false;

        const RunRecord record = test::runToEnd(request);

        QCOMPARE(test::outcomesOf(record), QString::number(status));
        QCOMPARE(test::bodyOf(record), "the answer");
        QCOMPARE(server.requests().size(), 1);
    }

    void basicChallengeIsNotRetried()
    {
        test::RecordingServer server("401 www-authenticate:Basic,407 proxy-authenticate:Basic,200");
        const test::Nginx nginx(passingTo(server.url("")));
        Client client;
        for (const QString &status : QStringList{"401", "407", "200"})
            QCOMPARE(test::outcomesOf(test::runToEnd(client, test::requestTo(nginx.url()), "fixed")), status);
        QCOMPARE(server.count(), 3);
    }

    void largeBodiesPassBothWays()
    {
        const QByteArray large = "0123456789a"_ba.repeated(1 << 20);
        test::RawServer server({test::RawReply::whole(200, "", large)});
        const test::Nginx nginx(passingTo(server.url("")) + u"gzip on; gzip_types *;"_s);

        const RunRecord record = test::runToEnd(
            test::prepared({.method = "PUT", .url = nginx.url(), .body = {BodyKind::Text, large}}));

        QCOMPARE(test::bodyOf(record), large);
        QCOMPARE(server.requests().first().bodySize, large.size());
    }

    void earlyAnswerIsShown()
    {
        const test::Nginx nginx("client_max_body_size 1k;");
        const BodySpec body{BodyKind::Text, QByteArray(20 << 20, 'x')};
        for (const QList<Field> &headers : {QList<Field>(), QList<Field>{{"Host", "over.http1"}}}) {
            const Request request =
                test::prepared({.method = "PUT", .url = nginx.url(), .headers = headers, .body = body});
            QCOMPARE(test::outcomesOf(test::runToEnd(request)), u"413"_s);
        }
    }
};

REDIAL_TEST(Http2Test)

} // namespace redial

#include "http2_test.moc"
