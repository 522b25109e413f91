#include "tests/support/certificate.h"
#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class TlsTest : public QObject
{
    Q_OBJECT

private slots:
    void serverIsVerified_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<TlsOptions>("options");
        QTest::addColumn<QString>("outcome");
        const TlsOptions trusting{.authorities = test::Certificate::ofServers().pem()};
        QTest::newRow("by default") << "127.0.0.1" << TlsOptions() << "tls";
        QTest::newRow("its authority") << "127.0.0.1" << trusting << "200";
        QTest::newRow("another authority")
            << "127.0.0.1" << TlsOptions{.authorities = test::Certificate().pem()} << "tls";
        QTest::newRow("another name") << "localhost" << trusting << "tls";
        QTest::newRow("turned off") << "localhost" << TlsOptions{.verify = false} << "200";
    }

    void serverIsVerified()
    {
        QFETCH(QString, host);
        QFETCH(TlsOptions, options);
        QFETCH(QString, outcome);
        test::RawServer server({test::RawReply::whole(200)}, test::Scheme::Https);
        Request request = test::requestTo(server.url().replace("127.0.0.1", host), "POST");
        request.tls = options;

        const RunRecord record = test::runToEnd(request);

        QCOMPARE(test::outcomesOf(record), outcome);
        QCOMPARE(test::lastHopOf(record).sent, record.succeeded());
        QCOMPARE(server.requests().size(), record.succeeded() ? 1 : 0);
        QVERIFY(test::lastHopOf(record).phases.tls > Duration::zero());
    }

    void unverifiedConnectionIsNotSharedWithACarefulRequest()
    {
        test::RawServer server({test::RawReply::whole(200)}, test::Scheme::Https);
        Client client;
        Request request = test::requestTo(server.url());
        request.tls = {.verify = false};
        QVERIFY(test::runToEnd(client, request).succeeded());

        request.tls = {};
        QCOMPARE(test::outcomesOf(test::runToEnd(client, request)), u"tls"_s);
    }

    void plainServerIsNamedAsSuch()
    {
        test::RawServer server({{test::RawReply::whole(400).bytes, test::RawReply::Then::Close, true}});
        const Hop hop =
            test::lastHopOf(test::runToEnd(test::requestTo(server.url().replace("http", "https"))));

        QCOMPARE(hop.failure->kind, FailureKind::Tls);
        QVERIFY(hop.failure->message.contains(u"try http://"));
        QVERIFY(!hop.sent);
    }

    void unfinishedHandshakeSendsNothing_data()
    {
        using enum test::RawReply::Then;
        QTest::addColumn<test::RawReply::Then>("then");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("close") << Close << "reset";
        QTest::newRow("reset") << Reset << "reset";
        QTest::newRow("silence") << KeepOpen << "timeout";
    }

    void unfinishedHandshakeSendsNothing()
    {
        QFETCH(test::RawReply::Then, then);
        QFETCH(QString, outcome);
        test::RawServer server({{.then = then, .early = true}});

        const RunRecord record =
            test::runToEnd(test::requestTo(server.url().replace("http", "https"), "POST"),
                           outcome == u"timeout" ? u"none timeout=300ms"_s : u"none"_s);

        QCOMPARE(test::outcomesOf(record), outcome);
        QVERIFY(!test::lastHopOf(record).sent);
        QVERIFY(server.acceptedCount() <= 1);
    }
};

REDIAL_TEST(TlsTest)

} // namespace redial

#include "tls_test.moc"
