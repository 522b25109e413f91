#include "core/auth/token_answer.h"
#include "core/run/hop_summary.h"
#include "core/run/masking.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"

namespace redial {

/// A token endpoint and an API, and what runs against them share.
struct OAuthScene {
    test::RawServer issuer;
    test::RawServer api;
    QString settings = "client-secret=canary-secret";
    std::shared_ptr<TokenStore> tokens = std::make_shared<TokenStore>();
    Client client;

    OAuthScene(const QList<test::RawReply> &issued, const QList<int> &statuses,
               test::Scheme scheme = test::Scheme::Http)
        : issuer(issued, scheme), api(repliesOf(statuses), scheme)
    {
    }

    static QList<test::RawReply> repliesOf(const QList<int> &statuses)
    {
        QList<test::RawReply> replies;
        for (const int status : statuses)
            replies.append(test::RawReply::whole(status));
        return replies;
    }

    Run *start(const QString &policy = QStringLiteral("none"), const QList<Check> &checks = {})
    {
        const AuthSpec auth =
            test::authOf(u"oauth2 token-url=%1 client-id=app %2"_s.arg(issuer.url("/token"), settings));
        return test::startRun(client, test::requestTo(api.url(), "POST", {{"X-Mine", "1"}}), policy,
                              {.checks = checks, .auth = auth, .tokens = tokens});
    }
    RunRecord run(const QString &policy = QStringLiteral("none")) { return test::awaitRun(start(policy)); }
};

class OAuthTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;

private slots:
    void fetchesOnceWithTheRequestsTlsOptions()
    {
        OAuthScene scene({test::tokenReply("t1", ",\"expires_in\":3600")}, {200}, test::Scheme::Https);
        scene.settings = "client-secret=\"a b:c\" scope=\"read write\"";
        QCOMPARE(test::hopsOf(scene.run()), "token-missing:200 attempt:200");
        QCOMPARE(test::hopsOf(scene.run()), "attempt:200");
        QCOMPARE(test::valuesSeen(scene.api), QByteArrayList({"Bearer t1", "Bearer t1"}));
        QCOMPARE(test::valuesSeen(scene.issuer), QByteArrayList{"Basic " + "app:a%20b%3Ac"_ba.toBase64()});
        QCOMPARE(test::valuesSeen(scene.issuer, "X-Mine"), QByteArrayList{""});
        QCOMPARE(scene.issuer.requests()[0].body, "grant_type=client_credentials&scope=read%20write");

        scene.settings = "client-secret=s client-auth=body";
        QCOMPARE(test::hopsOf(scene.run()), "token-missing:200 attempt:200");
        QCOMPARE(scene.issuer.requests()[1].body,
                 "grant_type=client_credentials&client_id=app&client_secret=s");
        scene.tokens->clear();
        QCOMPARE(test::hopsOf(scene.run()), "token-missing:200 attempt:200");
    }

    void asksThroughTheRequestsProxy()
    {
        const test::RawServer proxy({test::tokenReply("t1"), Reply::whole(200)});
        const test::RawServer behind({Reply::whole(500)});
        const RunRecord record =
            test::runWithAuth(test::prepared({.url = behind.url("/api"), .proxy = proxy.url("")}),
                              u"oauth2 client-id=app token-url="_s + behind.url("/token"));
        QCOMPARE(test::hopsOf(record), "token-missing:200 attempt:200");
        QCOMPARE(QByteArray(proxy.requests().first().origin + proxy.requests().first().target),
                 behind.url("/token").toLatin1());
        QCOMPARE(behind.acceptedCount(), 0);
    }

    void refreshesOnceOnA401WithRetriesOff()
    {
        OAuthScene scene({test::tokenReply("t1", ",\"refresh_token\":\"r1\""), test::tokenReply("t2")},
                         {401, 200, 401});
        const RunRecord record = scene.run();
        QCOMPARE(test::hopsOf(record), "token-missing:200 attempt:401 token-rejected:200 new-token:200");
        QCOMPARE(detourLabel(*record.find(1)), u"token → 401 → token → 200"_s);
        QCOMPARE(summarize(record).detail, "The answer came after 2 token requests and 1 rejected token");
        QCOMPARE(test::valuesSeen(scene.api), QByteArrayList({"Bearer t1", "Bearer t2"}));

        const RunRecord refused = scene.run("fixed delay=0");
        QCOMPARE(test::hopsOf(refused), "attempt:401 token-rejected:200 new-token:401");
        QCOMPARE(test::lastProblemOf(refused), "the server rejected a token that was new");
        QCOMPARE(scene.issuer.requests().size(), 3);
        QCOMPARE(scene.issuer.requests()[2].body, "grant_type=refresh_token&refresh_token=r1");
    }

    void replacesAnExpiredTokenEvenIfItsRefreshTokenIsRefused()
    {
        OAuthScene scene({test::tokenReply("t1", ",\"expires_in\":\"0.0001\",\"refresh_token\":\"r1\""),
                          Reply::whole(400, {}, "{\"error\":\"invalid_grant\"}"), test::tokenReply("t2")},
                         {200});
        scene.run();
        QCOMPARE(test::hopsOf(scene.run()), "token-expired:400 token-missing:200 attempt:200");
        QCOMPARE(test::valuesSeen(scene.api), QByteArrayList({"Bearer t1", "Bearer t2"}));
    }

    void aTokenExpiresALittleEarly()
    {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        const auto expiry = [&now](const QByteArray &lifetime) {
            auto body = std::make_shared<BodyStore>();
            std::ignore = body->append("{\"access_token\":\"t\",\"expires_in\":" + lifetime + '}');
            return readTokenAnswer({200, {}, body}, {}, now).token.expires;
        };
        QCOMPARE(expiry("3600"), now.addSecs(3570));
        QCOMPARE(expiry("\"10\""), now.addSecs(9));
        QVERIFY(expiry("1e300") > now);
        QVERIFY(expiry("null").isNull());
    }

    void concurrentRunsShareOneFetch()
    {
        OAuthScene scene({Reply{}}, {200});
        QList<Run *> runs;
        for (int count = 0; count < 5; ++count)
            runs.append(scene.start());
        QVERIFY(test::eventually(
            [&] { return !scene.issuer.requests().isEmpty() && runs.last()->record().find(1); }));
        scene.issuer.endConnections(Reply::Then::Close, test::tokenReply("t1").bytes);
        for (Run *run : std::as_const(runs))
            QVERIFY(test::awaitRun(run).succeeded());
        QCOMPARE(scene.issuer.requests().size(), 1);
        QCOMPARE(test::valuesSeen(scene.api), QByteArrayList(5, "Bearer t1"));
    }

    void aWaitingRunTakesOverFromOneThatEnds_data()
    {
        QTest::addColumn<bool>("deleted");
        QTest::newRow("cancelled") << false;
        QTest::newRow("deleted") << true;
    }
    void aWaitingRunTakesOverFromOneThatEnds()
    {
        QFETCH(bool, deleted);
        OAuthScene scene({Reply{}, test::tokenReply("t1")}, {200});
        Run *first = scene.start();
        Run *second = scene.start();
        const RunRecord impatient = scene.run("none timeout=20ms");
        QCOMPARE(test::lastProblemOf(impatient),
                 "no whole response within 20 ms, while waiting for a token that another request is getting");
        QVERIFY(test::eventually([&] { return !scene.issuer.requests().isEmpty(); }));
        if (deleted) {
            delete first;
        } else {
            first->cancel();
            QCOMPARE(test::stopOf(test::awaitRun(first)), "cancelled");
        }
        QCOMPARE(test::hopsOf(test::awaitRun(second)), "token-missing:200 attempt:200");
        QCOMPARE(scene.api.requests().size(), 1);
    }

    void thePolicyRetriesATokenEndpointThatIsDown()
    {
        OAuthScene scene(
            {Reply::whole(503, "retry-after-ms: 5\r\n"), {{}, Reply::Then::Reset}, test::tokenReply("t1")},
            {200});
        const RunRecord record = scene.run("fixed delay=0");
        QCOMPARE(test::outcomesOf(record), "auth,reset,200");
        QCOMPARE(test::hopsOf(record),
                 "token-missing:503 attempt:0 | token-missing:0 attempt:0 | token-missing:200 attempt:200");
        QVERIFY(record.find(1)->decision->hinted);
        QCOMPARE(detourLabel(*record.find(1)), u"token 503 → auth"_s);
        QVERIFY(problemOf(*record.find(2)).startsWith("the token request failed: "));
    }

    void wordsRefusals_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("problem");
        const auto add = [](int status, const QByteArray &body, const QString &problem) {
            QTest::newRow(body.constData()) << status << body << u"the token endpoint answered "_s + problem;
        };
        add(401, "{\"error\":\"invalid_client\",\"error_description\":\"Not canary-secret\"}",
            u"401 Unauthorized (invalid_client: Not ••••)"_s);
        add(200, "{\"error\":\"bad_scope\"}", "200 OK (bad_scope)");
        add(404, "<html>", "404 Not Found");
        add(302, "moved", "302 Found; a token request follows no redirect, so correct token-url");
        add(200, "token=canary-token", "200 OK with no JSON object; check token-url");
        add(200, "{\"data\":{\"jwt\":\"canary-token\"}}", "200 OK with no usable access_token; it sent data");
        add(200, "{\"access_token\":\"canary\\r\\nX: 1\"}",
            "200 OK with no usable access_token; it sent access_token");
    }
    void wordsRefusals()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, problem);
        OAuthScene scene({Reply::whole(status, "Location: /elsewhere\r\n", body)}, {200});
        const RunRecord record = scene.run("fixed delay=0");
        QCOMPARE(test::outcomesOf(record), "auth");
        QCOMPARE(test::lastProblemOf(record), problem);
        QVERIFY(!record.response());
        QCOMPARE(scene.issuer.requests().size(), 1);
        QCOMPARE(scene.api.acceptedCount(), 0);
        QVERIFY(!maskedRecord(record, {})
                     .find(1)
                     ->details->hops.first()
                     .response->body->readAll()
                     .contains("canary"));
    }

    void checksJudgeOnlyTheApi()
    {
        OAuthScene scene({test::tokenReply("t1")}, {401, 202});
        const QList<Check> checks{*Check::parse("status == 202", Check::Kind::Expect),
                                  *Check::parse("attempts == 1", Check::Kind::Expect)};
        const RunRecord record = test::awaitRun(scene.start("none", checks));
        QVERIFY(record.succeeded());
        QCOMPARE(record.find(1)->details->checks.size(), 2);
        QCOMPARE(test::bodyOf(record), "ok");
    }

    void theRecordKnowsItsSecrets()
    {
        OAuthScene scene(
            {test::tokenReply("t1", ",\"refresh_token\":\"r1\",\"id_token\":\"i1\""), test::tokenReply("t2")},
            {401, 200});
        const QStringList credentials = scene.run().find(1)->details->credentials;
        for (const char *secret : {"canary-secret", "YXBwOmNhbmFyeS1zZWNyZXQ=", "t1", "r1", "i1", "t2"})
            QVERIFY2(credentials.contains(QLatin1StringView(secret)), secret);
        QVERIFY(!credentials.contains(u"Bearer"));
    }
};

REDIAL_TEST(OAuthTest)

} // namespace redial

#include "oauth_test.moc"
