#include "core/base/text.h"
#include "tests/support/bare_client.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

using test::BareClient;

class FaultServerTest : public QObject
{
    Q_OBJECT

    const QByteArray m_get = "GET / HTTP/1.1\r\n\r\n";
    const QByteArray m_lastGet = "GET / HTTP/1.1\r\nConnection: close\r\n\r\n";

private slots:
    void playsPipelinedRequestsInOrder()
    {
        test::RecordingServer server("503*2,429 delay:30ms,204,200");
        BareClient client(server.port(), m_get.repeated(5) + m_lastGet);

        QCOMPARE(client.awaitEnd(), u"close"_s);
        QCOMPARE(client.statuses(), "503,503,429,204,200,200");
        QVERIFY(server.gapBefore(3) >= std::chrono::milliseconds(30));
    }

    void playStartsTheScriptAgain()
    {
        test::RecordingServer server;
        for (int connection = 1; connection <= 2; ++connection) {
            server.play("500,200");
            BareClient client(server.port(), m_get + m_lastGet);
            QCOMPARE(client.awaitEnd(), u"close"_s);
            QCOMPARE(client.statuses(), "500,200");
            QCOMPARE(server.arrivals().last().connection, connection);
        }
    }

    void faultEndsTheConnection_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("end");
        QTest::addColumn<QByteArray>("tail");
        QTest::newRow("reset") << "reset"
                               << "reset" << QByteArray();
        QTest::newRow("late reset") << "reset delay:10ms"
                                    << "reset" << QByteArray();
        QTest::newRow("close") << "close"
                               << "close" << QByteArray();
        QTest::newRow("drop-reply") << "drop-reply"
                                    << "close" << QByteArray();
        QTest::newRow("truncate") << "truncate body:0123456789"
                                  << "close"
                                  << "10\r\n\r\n0123"_ba;
        QTest::newRow("by header") << "200 connection:close body:0123456789"
                                   << "close"
                                   << "0123456789"_ba;
    }

    void faultEndsTheConnection()
    {
        QFETCH(QString, script);
        test::RecordingServer server(script);
        BareClient client(server.port(), m_get);

        QTEST(client.awaitEnd(), "end");
        QTEST(client.received().right(10), "tail");
        QCOMPARE(server.count(), 1);
    }

    void hangHoldsUpOnlyItsOwnConnection()
    {
        test::RecordingServer server("hang,200");
        BareClient hung(server.port(), m_get + m_get);
        QVERIFY(test::eventually([&] { return server.count() == 1; }));

        QVERIFY(BareClient(server.port(), m_get).receives("HTTP/1.1 200 OK"));
        QCOMPARE(hung.received(), "");
        QCOMPARE(server.count(), 2);
    }

    void trickleSpreadsItsBody()
    {
        test::RecordingServer server(u"trickle body:"_s + QString(100, u'#'));
        const Clock::time_point start = Clock::now();

        QVERIFY(BareClient(server.port(), m_get).receives("####"));
        QVERIFY(since(start) >= TrickleTime * 4 / 100);
    }

    void datesCountFromTheAnswer()
    {
        test::RecordingServer server("503 a:date+30 b:rfc850+30 c:asctime+30 d:epoch+30");
        const qint64 before = QDateTime::currentSecsSinceEpoch();
        const Headers headers = test::runToEnd(test::requestTo(server.url())).response()->headers;
        const QDateTime now = QDateTime::currentDateTimeUtc();

        const QDateTime due = parseHttpDate(*headers.value("Date"), now)->addSecs(30);
        for (const char *name : {"a", "b", "c"})
            QCOMPARE(parseHttpDate(*headers.value(name), now), due);
        QCOMPARE(headers.value("d")->toLongLong(), due.toSecsSinceEpoch());
        QVERIFY(due.toSecsSinceEpoch() >= before + 30);
    }

    void headGetsNoBody()
    {
        test::RecordingServer server("200 body:hello");
        BareClient client(server.port(), "HEAD / HTTP/1.0\r\n\r\n");

        QCOMPARE(client.awaitEnd(), u"close"_s);
        QVERIFY(client.received().contains("Content-Length: 5\r\n"));
        QVERIFY(client.received().endsWith("\r\n\r\n"));
    }

    void readsAChunkedBodyAfterContinue()
    {
        test::RecordingServer server;
        BareClient client(server.port(),
                          "POST / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
        QVERIFY(client.receives("100 Continue"));

        client.write("2\r\nab\r\n1\r\nc\r\n0\r\n\r\n");

        QVERIFY(client.receives("200 OK"));
        QCOMPARE(server.request(0).body, "abc");
    }

    void readsARequestByteByByte()
    {
        RequestReader reader;
        for (const char byte : "PUT /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r"_ba) {
            reader.feed(QByteArray(1, byte));
            QVERIFY(!reader.next()->has_value());
        }
        reader.feed("\n");
        QCOMPARE(reader.next()->value_or(ReceivedRequest()).body, "ab");
    }

    void malformedRequestUsesNoStep_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("status");
        QTest::newRow("not HTTP") << "hello there\r\n\r\n"_ba
                                  << "400"_ba;
        QTest::newRow("bad length") << "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n"_ba
                                    << "400"_ba;
        QTest::newRow("bad chunk") << "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"_ba
                                   << "400"_ba;
        QTest::newRow("a tunnel") << "CONNECT example.invalid:443 HTTP/1.1\r\n\r\n"_ba
                                  << "400"_ba;
        QTest::newRow("no framing") << "POST / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n"_ba
                                    << "400"_ba;
        QTest::newRow("TLS") << "\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03"_ba
                             << "400"_ba;
        QTest::newRow("endless head")
            << "GET / HTTP/1.1\r\nX: " + QByteArray(RequestReader::LargestHead, 'x') << "431"_ba;
    }

    void malformedRequestUsesNoStep()
    {
        QFETCH(QByteArray, request);
        test::RecordingServer server("201,500");
        BareClient client(server.port(), request);

        QVERIFY(client.awaitEnd() != u"open");
        QTEST(client.statuses(), "status");
        QVERIFY(BareClient(server.port(), m_get).receives("201 Created"));
    }
};

REDIAL_TEST(FaultServerTest)

} // namespace redial

#include "fault_server_test.moc"
