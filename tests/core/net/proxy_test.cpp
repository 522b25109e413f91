#include "tests/core/net/proxy_program.h"
#include "tests/support/nginx.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

namespace redial {

class ProxyTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;

    static Request postVia(const QString &proxy, const QString &url, const QByteArray &body = "payload")
    {
        return test::prepared({.method = "POST", .url = url, .body = {BodyKind::Text, body}, .proxy = proxy});
    }

    static void addRoutes()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<test::Scheme>("scheme");
        for (const char *kind : {"http", "socks5", "socks5h"}) {
            QTest::addRow("http by %s", kind) << kind << test::Scheme::Http;
            QTest::addRow("https by %s", kind) << kind << test::Scheme::Https;
        }
    }

    static void verifyStoppedAtProxy(const RunRecord &record, const QString &outcome, const QString &words)
    {
        QCOMPARE(test::outcomesOf(record), outcome);
        const Hop hop = test::lastHopOf(record);
        QVERIFY2(hop.failure->message.contains(u"the proxy") && hop.failure->message.contains(words)
                     && !hop.failure->message.contains(u"canary"),
                 qPrintable(hop.failure->message));
        QVERIFY(!hop.sent);
    }

private slots:
    void carriesRequestsWithCredentials_data() { addRoutes(); }
    void carriesRequestsWithCredentials()
    {
        QFETCH(QString, kind);
        QFETCH(test::Scheme, scheme);
        const test::ProxyProgram proxy(kind, "ann", "canary-77");
        const test::RawServer server({Reply::whole(200)}, scheme);
        const Request request =
            postVia(proxy.url("ann:canary%2D77@"), server.url("/a%20b?c=d"), QByteArray(700'000, ' '));
        Client client;

        for (int round = 1; round <= 5; ++round) {
            const RunRecord record = test::runToEnd(client, request);
            QCOMPARE(test::bodyOf(record), "ok");
            const Hop hop = test::lastHopOf(record);
            QCOMPARE(hop.proxy, proxy.url());
            QCOMPARE(hop.reusedConnection, round > 1 && (kind != u"http" || scheme == test::Scheme::Https));
            QCOMPARE(server.requests().size(), round);
        }
        const ReceivedRequest &received = server.requests().last();
        QCOMPARE(received.target, "/a%20b?c=d");
        QVERIFY(received.body == QByteArray(700'000, ' '));
        QVERIFY(!received.headers.contains("Proxy-Authorization"));
    }

    void lostAnswerIsNotAskedForAgain_data() { addRoutes(); }
    void lostAnswerIsNotAskedForAgain()
    {
        QFETCH(QString, kind);
        QFETCH(test::Scheme, scheme);
        const test::ProxyProgram proxy(kind);
        const Reply close{.then = Reply::Then::Close};
        const Reply reset{.then = Reply::Then::Reset};
        const test::RawServer server({close, Reply::whole(200), close, Reply::whole(200), reset}, scheme);
        Client client;

        for (int round = 1; round <= 5; ++round) {
            const RunRecord record = test::runToEnd(client, postVia(proxy.url(), server.url()));
            QCOMPARE(record.succeeded(), round % 2 == 0);
            QVERIFY(test::lastHopOf(record).sent);
            QCOMPARE(server.requests().size(), round);
        }
    }

    void wrongCredentialsSendNothing_data() { addRoutes(); }
    void wrongCredentialsSendNothing()
    {
        QFETCH(QString, kind);
        QFETCH(test::Scheme, scheme);
        const test::ProxyProgram proxy(kind, "ann", "right");
        const test::RawServer server({Reply::whole(200)}, scheme);

        verifyStoppedAtProxy(test::runToEnd(postVia(proxy.url(), server.url()), "fixed delay=0"), "proxy",
                             "needs a user name");
        // To a forwarded request tinyproxy answers 401, which cannot be told from the server's.
        if (kind != u"http" || scheme == test::Scheme::Https) {
            verifyStoppedAtProxy(test::runToEnd(postVia(proxy.url("ann:canary@"), server.url())), "proxy",
                                 "did not accept");
        }
        QCOMPARE(server.acceptedCount(), 0);
    }

    void absentProxyIsRetriedAndNeverBypassed_data() { addRoutes(); }
    void absentProxyIsRetriedAndNeverBypassed()
    {
        QFETCH(QString, kind);
        QFETCH(test::Scheme, scheme);
        const test::RawServer server({Reply::whole(200)}, scheme);
        const QString proxy = u"%1://ann:canary@127.0.0.1:%2"_s.arg(kind).arg(test::releasedPort());

        verifyStoppedAtProxy(test::runToEnd(postVia(proxy, server.url()), "fixed delay=0 attempts=2"),
                             "refused,refused", "out of reach");
        QCOMPARE(server.acceptedCount(), 0);
    }

    void tunnelThatIsNotOpenedIsTheProxysFailure()
    {
        const QString closed = u"https://127.0.0.1:%1/"_s.arg(test::releasedPort());
        for (const QString &kind : QStringList{"http", "socks5h"}) {
            verifyStoppedAtProxy(
                test::runToEnd(postVia(test::ProxyProgram(kind).url(), closed), "fixed delay=0 attempts=2"),
                "refused,refused", "did not connect to 127.0.0.1:");
        }
        const test::ProxyProgram strict("http", {}, {}, "ConnectPort 443");
        verifyStoppedAtProxy(test::runToEnd(postVia(strict.url(), closed), "fixed delay=0"), "proxy", "403");
    }

    void oddProxyIsNamed_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("words");
        QTest::newRow("closes") << "http" << QByteArray() << "refused"
                                << "closed the connection";
        QTest::newRow("not HTTP") << "http"
                                  << "SSH-2.0\r\n"_ba
                                  << "proxy"
                                  << "does not answer in HTTP";
        QTest::newRow("endless") << "http"
                                 << "HTTP/1.1 200 "_ba.repeated(9000) << "proxy"
                                 << "in HTTP";
        QTest::newRow("not SOCKS") << "socks5" << Reply::whole(400).bytes << "proxy"
                                   << "not speak SOCKS5";
    }

    void oddProxyIsNamed()
    {
        QFETCH(QString, kind);
        QFETCH(QByteArray, answer);
        QFETCH(QString, outcome);
        QFETCH(QString, words);
        const test::RawServer proxy({{answer, Reply::Then::Close, true}});
        verifyStoppedAtProxy(
            test::runToEnd(postVia(proxy.url().replace("http", kind), "https://127.0.0.1:1/")), outcome,
            words);
    }

    void silentProxyIsNamedInTheTimeout()
    {
        const test::RawServer proxy({Reply{.early = true}});
        verifyStoppedAtProxy(
            test::runToEnd(postVia(proxy.url(), "https://127.0.0.1:1/"), "none timeout=300ms"), "timeout",
            "opened no connection");
    }

    void forwardedRequestsHaveWholeUrlsOnAKeptConnection()
    {
        const test::RawServer proxy({Reply::whole(200, "Connection: keep-alive\r\n")});
        const QString url = proxy.url().replace("//", u"//u:pé:x/#@"_s);
        Client client;
        QVERIFY(test::runToEnd(client, postVia(url, "http://api.invalid:81/a?b", "c d")).succeeded());
        QVERIFY(test::runToEnd(client, postVia(url, "http://api.invalid:81/e")).succeeded());

        QCOMPARE(proxy.acceptedCount(), 1);
        QCOMPARE(QByteArray(proxy.requests()[0].origin + proxy.requests()[0].target),
                 "http://api.invalid:81/a?b");
        QCOMPARE(proxy.requests()[0].body, "c d");
        QCOMPARE(QByteArray(proxy.requests()[1].origin + proxy.requests()[1].target),
                 "http://api.invalid:81/e");
        QCOMPARE(*proxy.requests()[1].headers.value("Proxy-Authorization"), "Basic dTpww6k6eC8j");
    }

    void connectionsAreNotSharedBetweenProxies()
    {
        const test::ProxyProgram first("socks5", "ann", "right");
        const test::ProxyProgram second("socks5");
        const test::RawServer server({Reply::whole(200)});
        Client client;
        for (int round = 0; round < 2; ++round) {
            for (const QString &proxy : {first.url("ann:right@"), second.url(), u"none"_s})
                QVERIFY(test::runToEnd(client, postVia(proxy, server.url())).succeeded());
            QCOMPARE(server.acceptedCount(), 3);
        }
        QCOMPARE(test::outcomesOf(test::runToEnd(client, postVia(first.url("ann:wrong@"), server.url()))),
                 "proxy");
    }

    void speaksHttp2ThroughATunnel()
    {
        const test::Nginx nginx("return 200 ok;");
        const test::ProxyProgram proxy("http");
        const RunRecord record = test::runToEnd(test::prepared({.url = nginx.url(), .proxy = proxy.url()}));
        QCOMPARE(test::bodyOf(record), "ok");
        QVERIFY(test::lastHopOf(record).http2);
    }

    void socksReachesAServerByName()
    {
        const test::RawServer server({Reply::whole(200)});
        const test::ProxyProgram proxy("socks5");
        QVERIFY(
            test::runToEnd(postVia(proxy.url(), server.url().replace("127.0.0.1", "localhost"))).succeeded());
    }

    void environmentIsAskedForEachHop()
    {
        const auto restore = qScopeGuard(test::forgetProxyVariables);
        const test::RecordingServer builtIn;
        const test::RawServer secure({Reply::whole(302, "Location: " + builtIn.url().toLatin1() + "\r\n")},
                                     test::Scheme::Https);
        const test::RawServer plain({Reply::whole(302, "Location: " + secure.url().toLatin1() + "\r\n")});
        const test::ProxyProgram http("http", "ann", "right");
        const test::ProxyProgram socks("socks5h");
        qputenv("http_proxy", http.url("ann:right@").toLatin1());
        qputenv("ALL_PROXY", socks.url().toLatin1());

        const RunRecord record = test::runToEnd(*prepareRequest({.url = plain.url(), .verifyTls = false}));

        QVERIFY(record.succeeded());
        QStringList proxies;
        for (const Hop &hop : record.attempts().back().details->hops)
            proxies.append(hop.proxy);
        QCOMPARE(proxies, QStringList({http.url(), socks.url(), ""}));
        QVERIFY(!secure.requests().first().headers.contains("Proxy-Authorization"));
        QVERIFY(!builtIn.request(0).headers.contains("Proxy-Authorization"));
    }

    void redirectThatNeedsAnUnusableProxyIsNotSent()
    {
        const auto restore = qScopeGuard(test::forgetProxyVariables);
        const test::RawServer server({Reply::whole(302, "Location: https://api.invalid/\r\n")});
        qputenv("https_proxy", "socks4://ann:canary@127.0.0.1");
        verifyStoppedAtProxy(test::runToEnd(test::requestTo(server.url())), "proxy",
                             "in https_proxy has the scheme");
    }
};

REDIAL_TEST(ProxyTest)

} // namespace redial

#include "proxy_test.moc"
