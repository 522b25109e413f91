#include "core/http/url.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

/// What the record shows of a request is what the server received.
class RequestWireTest : public QObject
{
    Q_OBJECT

private slots:
    void recordShowsTheHeadersSent_data()
    {
        QTest::addColumn<RequestSpec>("spec");
        const BodySpec json{BodyKind::Json, "{}"};
        for (const char *method : {"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "LOCK"})
            QTest::newRow(method) << RequestSpec{.method = QString::fromLatin1(method)};
        QTest::newRow("GET with a body") << RequestSpec{.body = json};
        QTest::newRow("POST with a body") << RequestSpec{.method = "POST", .body = json};
        QTest::newRow("own host") << RequestSpec{.headers = {{"X-First", "1"}, {"host", "api.test"}}};
        QTest::newRow("empty value") << RequestSpec{.headers = {{"X-Empty", ""}, {"User-Agent", ""}}};
        QTest::newRow("not ASCII") << RequestSpec{.headers = {{"X-Name", u"Zoë"_s}}};
        QTest::newRow("cookies") << RequestSpec{.headers = {{"Cookie", "a=1"}, {"Cookie", "b"}}};
        QTest::newRow("range") << RequestSpec{.headers = {{"Range", "bytes=1-"}}};
        QTest::newRow("defaults replaced") << RequestSpec{.headers = {{"User-Agent", "mine"},
                                                                      {"Accept-Encoding", "identity"},
                                                                      {"Accept-Language", "fr"},
                                                                      {"Connection", "close"}}};
    }

    void recordShowsTheHeadersSent()
    {
        QFETCH(RequestSpec, spec);
        test::RecordingServer server;
        spec.url = server.url("/path?query");

        const RunRecord record = test::runToEnd(test::prepared(spec));

        QCOMPARE(test::outcomesOf(record), u"200"_s);
        QCOMPARE(server.requestLines(), spec.method.toLatin1() + " /path?query");
        QCOMPARE(test::linesOf(server.request(0).headers),
                 test::linesOf(test::lastHopOf(record).request.headers));
        QCOMPARE(server.request(0).body, spec.body.text);
    }

    void requestWithNoBodyGainsNoLength()
    {
        test::RecordingServer server;
        for (const QString &method : QStringList{"GET", "HEAD", "DELETE"}) {
            QVERIFY(test::runToEnd(test::requestTo(server.url(), method)).succeeded());
            QVERIFY(!server.arrivals().last().request.headers.contains("Content-Length"));
        }
    }

    void aDefaultIsReplacedInAnyLetterCase()
    {
        test::RecordingServer server;
        QVERIFY(test::runToEnd(test::requestTo(server.url(), "GET", {{"user-agent", "mine"}})).succeeded());
        QCOMPARE(server.request(0).headers.value("User-Agent"), "mine"_ba);
    }

    void repeatedHeadersAllArrive()
    {
        test::RecordingServer server;
        test::runToEnd(test::requestTo(server.url(), "GET", {{"X-A", "1"}, {"x-a", "2"}}));
        QCOMPARE(server.request(0).headers.value("X-A"), "1, 2"_ba);
    }

    void recordShowsTheTargetSent_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QByteArray>("target");
        QTest::newRow("nothing") << ""
                                 << "/"_ba;
        QTest::newRow("space") << "/?q=red fox"
                               << "/?q=red%20fox"_ba;
        QTest::newRow("escape") << "/?q=red%20fox"
                                << "/?q=red%20fox"_ba;
        QTest::newRow("stray percent") << "/?x=100%&y=%20"
                                       << "/?x=100%25&y=%20"_ba;
        QTest::newRow("reserved") << "/a%2Fb?f[a]=%26+1"
                                  << "/a%2Fb?f[a]=%26+1"_ba;
        QTest::newRow("doubled slashes") << "//a//b//"
                                         << "/a//b//"_ba;
        QTest::newRow("normalised") << "/a/../%41#part"
                                    << "/A"_ba;
        QTest::newRow("not ASCII") << u"/é"_s << "/%C3%A9"_ba;
    }

    void recordShowsTheTargetSent()
    {
        QFETCH(QString, typed);
        QFETCH(QByteArray, target);
        test::RecordingServer server;

        const RunRecord record = test::runToEnd(test::requestTo(server.url(typed)));

        QCOMPARE(server.request(0).target, target);
        QCOMPARE(requestTarget(test::lastHopOf(record).request.url), target);
    }

    void cookiesOfOneRunStayOutOfTheNext()
    {
        test::RecordingServer server("200 set-cookie:jar=1");
        Client client;
        test::runToEnd(client, test::requestTo(server.url()));
        test::runToEnd(client, test::requestTo(server.url(), "GET", {{"Cookie", "mine=1"}}));
        QCOMPARE(server.request(1).headers.value("Cookie"), "mine=1"_ba);
    }

    void hostNameIsLookedUp()
    {
        test::RecordingServer server;
        const RunRecord record = test::runToEnd(test::requestTo(u"http://localhost:%1"_s.arg(server.port())));

        QCOMPARE(test::outcomesOf(record), u"200"_s);
        QCOMPARE(test::lastHopOf(record).peer, u"127.0.0.1:%1"_s.arg(server.port()));
        QVERIFY(test::lastHopOf(record).phases.dns > Duration::zero());
    }

    void reachesAnIpv6Address()
    {
        test::RawServer server({test::RawReply::whole(200)});
        server.close();
        if (!server.listen(QHostAddress::LocalHostIPv6))
            QSKIP("This machine has no IPv6 loopback");
        const QString endpoint = u"[::1]:%1"_s.arg(server.serverPort());

        QCOMPARE(test::lastHopOf(test::runToEnd(test::requestTo(endpoint))).peer, endpoint);
        QCOMPARE(server.requests().value(0).headers.value("Host"), endpoint.toLatin1());
    }

    void phasesSayWhereTheTimeWent()
    {
        test::RecordingServer server("200 delay:60ms");
        Client client;
        for (const bool reused : {false, true}) {
            const RunRecord record = test::runToEnd(client, test::requestTo(server.url()));
            const Phases phases = test::lastHopOf(record).phases;
            QVERIFY(phases.waiting >= std::chrono::milliseconds(60));
            QCOMPARE(phases.connect == Duration::zero(), reused);
            QCOMPARE(phases.tls, Duration::zero());
            QVERIFY(phases.setup + phases.dns + phases.connect + phases.waiting + phases.download
                    <= record.find(1)->duration());
        }
    }
};

REDIAL_TEST(RequestWireTest)

} // namespace redial

#include "request_wire_test.moc"
