#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

/// The server never receives a request that the record does not show.
class ResendTest : public QObject
{
    Q_OBJECT

    using Then = test::RawReply::Then;

    static void addSchemesAndEnds(const std::function<void(const QByteArray &, test::Scheme, Then)> &addRows)
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::addColumn<Then>("end");
        addRows("http close", test::Scheme::Http, Then::Close);
        addRows("http reset", test::Scheme::Http, Then::Reset);
        addRows("https close", test::Scheme::Https, Then::Close);
        addRows("https reset", test::Scheme::Https, Then::Reset);
    }

    static void addPlainRows()
    {
        addSchemesAndEnds([](const QByteArray &name, test::Scheme scheme, Then end) {
            QTest::newRow(name.constData()) << scheme << end;
        });
    }

private slots:
    void lostRequestIsNotSentAgain_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<bool>("reused");
        addSchemesAndEnds([](const QByteArray &name, test::Scheme scheme, Then end) {
            for (const char *method : {"GET", "HEAD", "PUT", "POST", "DELETE", "LOCK"}) {
                for (const bool reused : {false, true}) {
                    QTest::addRow("%s %s %s", method, name.constData(), reused ? "reused" : "fresh")
                        << QString::fromLatin1(method) << reused << scheme << end;
                }
            }
        });
    }

    void lostRequestIsNotSentAgain()
    {
        QFETCH(QString, method);
        QFETCH(bool, reused);
        QFETCH(test::Scheme, scheme);
        QFETCH(Then, end);
        const test::RawReply answer = test::RawReply::whole(200, "", "");
        const QList<test::RawReply> replies{answer, {.then = end}, answer};
        test::RawServer server(replies.mid(reused ? 0 : 1), scheme);
        Client client;
        if (reused)
            QVERIFY(test::runToEnd(client, test::requestTo(server.url())).succeeded());

        const RunRecord record = test::runToEnd(client, test::requestTo(server.url(), method));

        QCOMPARE(test::outcomesOf(record), u"reset"_s);
        const Hop hop = test::lastHopOf(record);
        QVERIFY(hop.sent);
        QCOMPARE(hop.reusedConnection, reused);
        QCOMPARE(hop.failure->message.contains(u"reset"), end == Then::Reset);
        // A hidden copy would reach the server ahead of this one.
        QVERIFY(test::runToEnd(client, test::requestTo(server.url("/last"))).succeeded());
        QCOMPARE(server.requests().size(), reused ? 3 : 2);
        QCOMPARE(server.acceptedCount(), 2);
    }

    void connectionEndedWhileIdleIsNoFailure_data() { addPlainRows(); }

    void connectionEndedWhileIdleIsNoFailure()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(Then, end);
        test::RawServer server({test::RawReply::whole(200)}, scheme);
        Client client;
        constexpr int Requests = 20;
        for (int i = 0; i < Requests; ++i) {
            const RunRecord record = test::runToEnd(client, test::requestTo(server.url(), "POST"));
            QCOMPARE(test::outcomesOf(record), u"200"_s);
            QVERIFY(!test::lastHopOf(record).reusedConnection);
            server.endConnections(end);
            // The next request comes both before and after Qt has heard of the end.
            if (i % 8 == 0)
                QTest::qWait(10);
        }
        QCOMPARE(server.requests().size(), Requests);
    }

    void partingWordsAreNoAnswer_data() { addPlainRows(); }

    void partingWordsAreNoAnswer()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(Then, end);
        test::RawServer server({test::RawReply::whole(200)}, scheme);
        Client client;
        for (int i = 0; i < 20; ++i) {
            QCOMPARE(test::outcomesOf(test::runToEnd(client, test::requestTo(server.url()))), u"200"_s);
            server.endConnections(end, test::RawReply::whole(408).bytes);
        }
    }

    void connectionCloseIsNoFailure_data() { addPlainRows(); }

    void connectionCloseIsNoFailure()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(Then, end);
        test::RawServer server({{test::RawReply::whole(200, "Connection: close\r\n").bytes, end}}, scheme);
        Client client;
        constexpr int Requests = 20;
        for (int i = 0; i < Requests; ++i) {
            const RunRecord record = test::runToEnd(client, test::requestTo(server.url(), "POST"));
            QCOMPARE(test::outcomesOf(record), u"200"_s);
            QVERIFY(!test::lastHopOf(record).reusedConnection);
        }
        QCOMPARE(server.requests().size(), Requests);
    }

    void challengeIsTheAnswer_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("challenge");
        for (const test::Scheme scheme : {test::Scheme::Http, test::Scheme::Https}) {
            const char *const name = scheme == test::Scheme::Http ? "http" : "https";
            for (const char *kind :
                 {"NTLM", "Negotiate", "Basic realm=x", "Digest realm=x, nonce=1", "Bearer"}) {
                QTest::addRow("%s 401 %s", name, kind)
                    << scheme << 401 << "WWW-Authenticate: "_ba + kind + "\r\n";
                QTest::addRow("%s 407 %s", name, kind)
                    << scheme << 407 << "Proxy-Authenticate: "_ba + kind + "\r\n";
            }
            QTest::addRow("%s bare 401", name) << scheme << 401 << QByteArray();
            QTest::addRow("%s bare 407", name) << scheme << 407 << QByteArray();
        }
    }

    void challengeIsTheAnswer()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(int, status);
        QFETCH(QByteArray, challenge);
        test::RawServer server(
            {test::RawReply::whole(status, challenge, "who are you?"), test::RawReply::whole(200)}, scheme);
        Client client;

        const RunRecord record =
            test::runToEnd(client, test::requestTo(server.url().replace("://", u"://u:pé:x@"_s), "POST"));

        QCOMPARE(test::outcomesOf(record), QString::number(status));
        QCOMPARE(test::bodyOf(record), "who are you?");
        const RunRecord next = test::runToEnd(client, test::requestTo(server.url()));
        QCOMPARE(test::outcomesOf(next), u"200"_s);
        QCOMPARE(server.requests().size(), 2);
        QCOMPARE(server.requests()[0].headers.value("Authorization"), "Basic dTpww6k6eA=="_ba);
        // So neither the gate's secret nor an answer to the challenge was added.
        QCOMPARE(test::linesOf(server.requests()[0].headers),
                 test::linesOf(test::lastHopOf(record).request.headers));
        QCOMPARE(test::linesOf(server.requests()[1].headers),
                 test::linesOf(test::lastHopOf(next).request.headers));
    }
};

REDIAL_TEST(ResendTest)

} // namespace redial

#include "resend_test.moc"
