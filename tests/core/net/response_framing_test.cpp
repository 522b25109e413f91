#include "core/run/summary.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

/// Whole responses are taken whole, and nothing else passes for one.
class ResponseFramingTest : public QObject
{
    Q_OBJECT

    using Then = test::RawReply::Then;

    static void addCase(const char *name, const test::RawReply &reply, const char *outcome,
                        const QByteArray &body = {})
    {
        QTest::addRow("http %s", name) << test::Scheme::Http << reply << outcome << body;
        QTest::addRow("https %s", name) << test::Scheme::Https << reply << outcome << body;
    }

private slots:
    void judgesTheAnswer_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::addColumn<test::RawReply>("reply");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QByteArray>("body");
        const QByteArray ok = "HTTP/1.1 200 OK\r\n";
        const QByteArray chunked = ok + "Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n";
        const QByteArray whole = test::RawReply::whole(200).bytes;
        const QByteArray unframed = ok + "Connection: close\r\n\r\n";
        const QByteArray large(6 << 20, 'x');

        addCase("length", {whole}, "200", "ok");
        addCase("length, then close", {whole, Then::Close}, "200", "ok");
        addCase("length, then reset", {whole, Then::Reset}, "200", "ok");
        addCase("length cut by close", {whole.chopped(1), Then::Close}, "truncated");
        addCase("length cut by reset", {whole.chopped(1), Then::Reset}, "truncated");
        addCase("length with no body", {whole.chopped(2), Then::Close}, "truncated");
        addCase("error cut", {test::RawReply::whole(500).bytes.chopped(1), Then::Close}, "truncated");
        // Qt tells of a 401 only once it is whole.
        addCase("401 cut", {test::RawReply::whole(401).bytes.chopped(1), Then::Close}, "reset");
        addCase("length and more", {whole + "surplus"}, "200", "ok");
        addCase("two responses", {whole + test::RawReply::whole(500).bytes}, "200", "ok");
        addCase("large, then close", {test::RawReply::whole(200, "", large).bytes, Then::Close}, "200",
                large);

        addCase("chunked", {chunked + "0\r\n\r\n"}, "200", "hello");
        addCase("chunked, then close", {chunked + "0\r\n\r\n", Then::Close}, "200", "hello");
        addCase("chunked with a trailer", {chunked + "0\r\nX-Sum: 1\r\n\r\n"}, "200", "hello");
        addCase("chunks with extensions and line ends", {chunked + "A;x=y\r\n\r\nzz\r\n\r\nzz\r\n0\r\n\r\n"},
                "200", "hello\r\nzz\r\n\r\nzz");
        addCase("a large chunk", {chunked + "600000\r\n" + large + "\r\n0\r\n\r\n"}, "200", "hello" + large);
        addCase("cut between chunks", {chunked, Then::Close}, "truncated");
        addCase("cut in a chunk", {chunked + "5\r\nwo", Then::Close}, "truncated");
        addCase("chunked cut by reset", {chunked, Then::Reset}, "truncated");

        addCase("until close", {unframed + "hello", Then::Close}, "200", "hello");
        addCase("until close, empty", {unframed, Then::Close}, "200");
        addCase("until close, large", {unframed + large, Then::Close}, "200", large);
        addCase("until close, HTTP 1.0", {"HTTP/1.0 404 Not Found\r\nServer: old\r\n\r\ngone", Then::Close},
                "404", "gone");
        addCase("until close, but reset", {unframed + "hello", Then::Reset}, "truncated");

        addCase("204", {"HTTP/1.1 204 No Content\r\n\r\n"}, "204");
        addCase("304 with a length", {"HTTP/1.1 304 Not Modified\r\nContent-Length: 9\r\n\r\n"}, "304");
        addCase("no reason", {"HTTP/1.1 200\r\nContent-Length: 2\r\n\r\nok"}, "200", "ok");
        addCase("odd status", test::RawReply::whole(799), "799", "ok");
        addCase("100", {"HTTP/1.1 100 Continue\r\n\r\n" + whole}, "200", "ok");
        addCase("100, then close", {"HTTP/1.1 100 Continue\r\n\r\n", Then::Close}, "reset");
#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0)
        addCase("102", {"HTTP/1.1 102 Processing\r\n\r\n" + whole}, "protocol");
        addCase("103", {"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + whole}, "protocol");
#elif QT_VERSION >= QT_VERSION_CHECK(6, 12, 0)
        addCase("103", {"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + whole}, "200", "ok");
#endif

        addCase("cut in the status", {"HTTP/1.1 2", Then::Close}, "reset");
        addCase("cut in the headers", {ok + "Content-Le", Then::Close}, "reset");
        // Only without TLS can the gate see what Qt does not report.
        const auto addPlainCase = [](const char *name, const test::RawReply &reply, const char *outcome,
                                     const QByteArray &body = {}) {
            QTest::addRow("http %s", name) << test::Scheme::Http << reply << outcome << body;
        };
        addPlainCase("an error page in place of a chunk",
                     {chunked + "HTTP/1.1 500 Oops\r\n\r\n", Then::Close}, "truncated");
        addPlainCase("the same after a 100", {"HTTP/1.1 100 Continue\r\n\r\n" + chunked + "<p>\r\n\r\n"},
                     "truncated");
        addPlainCase("not HTTP", {"SSH-2.0-OpenSSH_9.2\r\n"}, "protocol");
        addPlainCase("not HTTP, then close", {"-ERR unknown command\r\n", Then::Close}, "protocol");
        addPlainCase("no headers", {ok + "\r\nhello", Then::Close}, "200", "hello");
    }

    void judgesTheAnswer()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(test::RawReply, reply);
        QFETCH(QString, outcome);
        QFETCH(QByteArray, body);
        test::RawServer server({reply, test::RawReply::whole(201, "", "next")}, scheme);
        Client client;

        const RunRecord record = test::runToEnd(client, test::requestTo(server.url(), "POST"));

        QVERIFY2(test::outcomesOf(record) == outcome,
                 qPrintable(test::outcomesOf(record) + u' ' + summarize(record).detail));
        QCOMPARE(test::bodyOf(record), body);
        QVERIFY(test::lastHopOf(record).sent);
        // Nothing of one response may be left for the next request.
        QCOMPARE(test::bodyOf(test::runToEnd(client, test::requestTo(server.url()))), "next");
        QCOMPARE(server.requests().size(), 2);
    }

    void cutBodyIsKeptAndMeasured()
    {
        test::RawServer server({{"HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\nhello", Then::Close}});
        const Hop hop = test::lastHopOf(test::runToEnd(test::requestTo(server.url())));

        QCOMPARE(hop.failure->message, u"the server closed the connection after 5 of 1,000 bytes"_s);
        QCOMPARE(hop.response->body->readAll(), "hello");
    }

    void eachSetCookieIsARow()
    {
        const QByteArray cookies =
            "Set-Cookie: a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT\r\nSet-Cookie: b=2\r\n";
        test::RawServer server({test::RawReply::whole(200, cookies + "X-A: 1\r\nX-A: 2\r\n")});
        const RunRecord record = test::runToEnd(test::requestTo(server.url()));

        QVERIFY(
            test::linesOf(record.response()->headers).join("\r\n").toLower().startsWith(cookies.toLower()));
        QCOMPARE(record.response()->headers.value("X-A"), "1, 2"_ba);
    }

    void headersAreNeverSilentlyDropped_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::addColumn<QByteArray>("headers");
        QTest::addColumn<bool>("readable");
        const auto row = [](const char *name, const QByteArray &headers, bool readable) {
            QTest::addRow("http %s", name) << test::Scheme::Http << headers << readable;
            QTest::addRow("https %s", name) << test::Scheme::Https << headers << readable;
        };
        row("100 fields", "X: 1\r\n"_ba.repeated(99), true);
        row("101 fields", "X: 1\r\n"_ba.repeated(100), false);
        row("long field", "X: " + QByteArray(8000, 'x') + "\r\n", true);
        row("9K field", "X: " + QByteArray(9000, 'x') + "\r\n", true);
        row("90K field", "X: " + QByteArray(90000, 'x') + "\r\n", true);
        row("huge field", "X: " + QByteArray(300'000, 'x') + "\r\n", false);
        row("malformed field", "Not a name: 1\r\n", false);
    }

    void headersAreNeverSilentlyDropped()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(QByteArray, headers);
        QFETCH(bool, readable);
        test::RawServer server({test::RawReply::whole(200, headers)}, scheme);

        const RunRecord record = test::runToEnd(test::requestTo(server.url()));

        QCOMPARE(test::outcomesOf(record), readable ? u"200"_s : u"protocol"_s);
        QCOMPARE(test::bodyOf(record), readable ? "ok" : "");
    }

    void endlessHeadersAreRefused()
    {
        test::RawServer server({{"HTTP/1.1 200 OK\r\nX: " + QByteArray(34 << 20, 'x')}});
        QCOMPARE(test::outcomesOf(test::runToEnd(test::requestTo(server.url()))), u"too-large"_s);
    }

    void bodyOverTheLimitIsRefusedAtOnce()
    {
        test::RawServer server({{"HTTP/1.1 200 OK\r\nContent-Length: 99000000000\r\n\r\nx"}});
        QCOMPARE(test::outcomesOf(test::runToEnd(test::requestTo(server.url()))), u"too-large"_s);
    }
};

REDIAL_TEST(ResponseFramingTest)

} // namespace redial

#include "response_framing_test.moc"
