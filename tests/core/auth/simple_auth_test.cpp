#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"

namespace redial {

class SimpleAuthTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;

private slots:
    void credentialsStayInTheirOrigin_data()
    {
        QTest::addColumn<QString>("auth");
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QByteArray>("value");
        const QByteArray usual = "Authorization";
        QTest::newRow("RFC 7617") << "basic user=Aladdin password=\"open sesame\"" << usual
                                  << "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ=="_ba;
        QTest::newRow("UTF-8 and a colon")
            << u"basic user=u password=pé:x"_s << usual << "Basic dTpww6k6eA=="_ba;
        QTest::newRow("bearer") << "bearer token=t0k" << usual << "Bearer t0k"_ba;
        QTest::newRow("bearer as pasted") << "bearer token=\"Bearer t0k\\u000a\"" << usual << "Bearer t0k"_ba;
        QTest::newRow("key") << "api-key name=X-Key value=k3y"
                             << "X-Key"_ba
                             << "k3y"_ba;
        QTest::newRow("key by a harmless name") << "api-key name=Accept-Key value=k3y"
                                                << "Accept-Key"_ba
                                                << "k3y"_ba;
    }
    void credentialsStayInTheirOrigin()
    {
        QFETCH(QString, auth);
        QFETCH(QByteArray, header);
        QFETCH(QByteArray, value);
        const test::RawServer other({Reply::whole(401)});
        const test::RawServer server({test::redirectReply("/next"), test::redirectReply(other.url())});
        const RunRecord record = test::runWithAuth(test::requestTo(server.url()), auth);
        QCOMPARE(test::valuesSeen(server, header), QByteArrayList({value, value}));
        QCOMPARE(test::valuesSeen(other, header), QByteArrayList{""});
        QCOMPARE(test::lastProblemOf(record), "no credentials were sent, since a redirect left their origin");
        QVERIFY(!record.find(1)->details->credentials.isEmpty());
    }

    void aKeyInTheQueryStaysTooEvenIfTheServerRepeatsIt()
    {
        const test::RawServer other({Reply::whole(200)});
        const test::RawServer server({test::redirectReply("/next?key=a%2Bb%26c&page=2"),
                                      test::redirectReply(other.url("/?key=a+b%26c&page=3"))});
        const RunRecord record = test::runWithAuth(test::requestTo(server.url("/?q=x%20y+z&key=old")),
                                                   "api-key in=query name=key value=a+b&c");
        QVERIFY(record.succeeded());
        QCOMPARE(server.requests()[0].target, "/?q=x%20y+z&key=a%2Bb%26c");
        QCOMPARE(server.requests()[1].target, "/next?page=2&key=a%2Bb%26c");
        QCOMPARE(other.requests()[0].target, "/?page=3");
    }

    void takesThePlaceOfATypedHeaderOnEveryAttempt()
    {
        const test::RawServer server({Reply::whole(503), Reply::whole(401)});
        const RunRecord record =
            test::runWithAuth(test::requestTo(server.url(), "GET", {{"authorization", "old"}}),
                              "bearer token=new", "fixed delay=0");
        QCOMPARE(test::hopsOf(record), "attempt:503 | attempt:401");
        QCOMPARE(test::valuesSeen(server), QByteArrayList({"Bearer new", "Bearer new"}));
    }

    void anUnusableSpecSendsNothing()
    {
        const test::RawServer server({Reply::whole(200)});
        const RunRecord record =
            test::runWithAuth(test::requestTo(server.url(), "POST"), "bearer", "fixed delay=0");
        QCOMPARE(test::outcomesOf(record), "auth");
        QCOMPARE(summarize(record).sentence, "Stopped: no credentials could be had");
        QCOMPARE(summarize(record).detail, "Auth bearer: token is empty; give it a value");
        QCOMPARE(server.acceptedCount(), 0);
    }
};

REDIAL_TEST(SimpleAuthTest)

} // namespace redial

#include "simple_auth_test.moc"
