#include "core/run/redirector.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class RedirectTest : public QObject
{
    Q_OBJECT

    static Request withCredentials(const QString &url)
    {
        return test::requestTo(url, "GET",
                               {{"Authorization", "Bearer canary"},
                                {"Cookie", "id=canary"},
                                {"X-Key", "canary"},
                                {"Accept", "text/csv"}});
    }

    static qsizetype credentialsIn(const ReceivedRequest &request)
    {
        return test::linesOf(request.headers).join().count("canary");
    }

private slots:
    void methodFollowsTheStatus_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("next");
        QTest::addColumn<QByteArray>("body");
        const auto row = [](const char *method, int status, const QByteArray &next, const QByteArray &body) {
            QTest::addRow("%s %d", method, status) << method << status << next << body;
        };
        row("POST", 301, "GET", "");
        row("POST", 302, "GET", "");
        row("POST", 303, "GET", "");
        row("POST", 307, "POST", "payload");
        row("POST", 308, "POST", "payload");
        row("PUT", 302, "PUT", "payload");
        row("PUT", 303, "GET", "");
        row("HEAD", 303, "HEAD", "");
    }

    void methodFollowsTheStatus()
    {
        QFETCH(QString, method);
        QFETCH(int, status);
        QFETCH(QByteArray, next);
        QFETCH(QByteArray, body);
        test::RecordingServer server(u"%1 location:next?a=b,200"_s.arg(status));

        const RunRecord record = test::runToEnd(test::requestTo(server.url("/in/first"), method));

        QCOMPARE(test::outcomesOf(record), u"200"_s);
        QCOMPARE(record.find(1)->details->hops.size(), 2);
        QCOMPARE(server.requestLines(), method.toLatin1() + " /in/first, " + next + " /in/next?a=b");
        QCOMPARE(server.request(1).body, body);
        QCOMPARE(server.request(1).headers.contains("Content-Type"), !body.isEmpty());
        QCOMPARE(server.request(1).headers.contains("Content-Length"), !body.isEmpty());
    }

    void retryStartsFromTheHopThatFailed()
    {
        test::RecordingServer server("303 location:/result,503,429,reset,200");
        const RunRecord record =
            test::runToEnd(test::requestTo(server.url(), "POST"), "fixed delay=1ms attempts=4");

        QCOMPARE(test::outcomesOf(record), u"503,429,reset,200"_s);
        QCOMPARE(server.requestLines(), "POST /" + ", GET /result"_ba.repeated(4));
    }

    void refusedHopDoesNotRepeatTheWrite()
    {
        test::RecordingServer server(u"303 location:http://127.0.0.1:%1/"_s.arg(test::releasedPort()));
        const RunRecord record = test::runToEnd(test::requestTo(server.url(), "POST"), "fixed delay=1ms");

        QCOMPARE(test::outcomesOf(record), u"refused,refused,refused"_s);
        QCOMPARE(server.count(), 1);
    }

    void cutBodyOfARedirectDoesNotMatter()
    {
        test::RecordingServer server("303 location:/next content-length:999 connection:close,200");
        QCOMPARE(test::outcomesOf(test::runToEnd(test::requestTo(server.url(), "POST"))), u"200"_s);
        QCOMPARE(server.requestLines(), "POST /, GET /next");
    }

    void retryAfterHoldsTheRedirectBack()
    {
        test::RecordingServer server("303 location:/next retry-after:1,200");
        const RunRecord record = test::runToEnd(test::requestTo(server.url()), "none timeout=900ms");

        QCOMPARE(test::outcomesOf(record), u"200"_s);
        QVERIFY(server.gapBefore(1) >= std::chrono::seconds(1));
        QCOMPARE(record.find(1)->details->heldBack, Duration(std::chrono::seconds(1)));
    }

    void retryAfterBeyondTheDeadlineStopsTheRun()
    {
        test::RecordingServer server("303 location:/next retry-after:200");
        QCOMPARE(test::stopOf(test::runToEnd(test::requestTo(server.url()), "fixed deadline=60s")),
                 u"time-exhausted"_s);
        QCOMPARE(server.count(), 1);
    }

    void credentialsStayWithinTheirOrigin()
    {
        test::RecordingServer home;
        test::RecordingServer other(u"302 location:"_s + home.url("/back"));
        home.play(u"302 location:/near,302 location:%1,200"_s.arg(other.url()));

        QVERIFY(test::runToEnd(withCredentials(home.url())).succeeded());

        QCOMPARE(home.requestLines(), "GET /, GET /near, GET /back");
        QCOMPARE(credentialsIn(home.request(1)), 3);
        QCOMPARE(credentialsIn(other.request(0)), 0);
        QCOMPARE(credentialsIn(home.request(2)), 0);
        QCOMPARE(other.request(0).headers.value("Accept"), "text/csv"_ba);
    }

    void cookiesSetOnTheWayAreSent()
    {
        test::RecordingServer server("302 location:/a set-cookie:session=new set-cookie:far=1;Path=/b,200");
        test::runToEnd(test::requestTo(server.url(), "GET", {{"Cookie", "session=old; mine=1"}}));
        QCOMPARE(server.request(1).headers.value("Cookie"), "mine=1; session=new"_ba);
    }

    void cookiesStayWithTheirHost()
    {
        test::RecordingServer server;
        server.play(u"302 location:http://localhost:%1/ set-cookie:session=1,200"_s.arg(server.port()));

        QVERIFY(test::runToEnd(test::requestTo(server.url())).succeeded());
        QVERIFY(!server.request(1).headers.contains("Cookie"));
    }

    void endsWhereItCannotFollow_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("follow");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<int>("requests");
        QTest::newRow("loop") << "302 location:/" << true << "redirect" << Redirector::MostRedirects + 1;
        QTest::newRow("other scheme") << "302 location:ftp://127.0.0.1/" << true << "redirect" << 1;
        QTest::newRow("bad URL") << "302 location:http://[" << true << "redirect" << 1;
        QTest::newRow("no location") << "302" << true << "302" << 1;
        QTest::newRow("turned off") << "302 location:/next" << false << "302" << 1;
    }

    void endsWhereItCannotFollow()
    {
        QFETCH(QString, script);
        QFETCH(bool, follow);
        QFETCH(QString, outcome);
        QFETCH(int, requests);
        test::RecordingServer server(script);

        const RunRecord record =
            test::runToEnd(test::prepared({.url = server.url(), .followRedirects = follow}), "fixed");

        QCOMPARE(test::outcomesOf(record), outcome);
        QCOMPARE(server.count(), requests);
    }
};

REDIAL_TEST(RedirectTest)

} // namespace redial

#include "redirect_test.moc"
