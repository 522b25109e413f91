#include "core/auth/oauth.h"
#include "tests/core/auth/auth_runs.h"
#include "tests/support/suite.h"

#include <QUrlQuery>

namespace redial {
namespace {

/// The test plays the browser: it is handed sign-in pages, and visits the redirect URL itself.
struct SignInScene {
    test::RawServer issuer;
    test::RawServer api;
    QString settings;
    QList<QUrl> pages;
    std::shared_ptr<TokenStore> tokens =
        std::make_shared<TokenStore>([this](const QUrl &page) { pages.append(page); });
    Client client;

    explicit SignInScene(const QList<test::RawReply> &issued,
                         const QList<test::RawReply> &answers = {test::RawReply::whole(200)})
        : issuer(issued), api(answers)
    {
    }

    Run *start(const QString &policy = QStringLiteral("none"))
    {
        const AuthSpec auth =
            test::authOf(u"oauth2 grant=authorization-code auth-url=%1 token-url=%2 client-id=app %3"_s.arg(
                issuer.url("/authorize?tenant=1"), issuer.url("/token"), settings));
        return test::startRun(client, test::requestTo(api.url()), policy, {.auth = auth, .tokens = tokens});
    }

    QString asked(const QString &name) const
    {
        return test::eventually([this] { return !pages.isEmpty(); })
                   ? QUrlQuery(pages.last()).queryItemValue(name, QUrl::FullyDecoded)
                   : QString();
    }
    QString visit(const QString &suffix) const
    {
        return test::outcomesOf(test::runToEnd(test::requestTo(asked("redirect_uri") + suffix)));
    }
    QString comeBack(const QString &query) const
    {
        return visit(u"?%1&state=%2"_s.arg(query, asked("state")));
    }
};

} // namespace

class SignInTest : public QObject
{
    Q_OBJECT

    using Reply = test::RawReply;

private slots:
    void makesTheChallengeOfRfc7636()
    {
        QCOMPARE(pkceChallenge("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
                 "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
    }

    void signsInOnceAndThenRefreshes()
    {
        SignInScene scene({test::tokenReply("t1", ",\"refresh_token\":\"r1\""), test::tokenReply("t2")},
                          {Reply::whole(200), Reply::whole(200), Reply::whole(401), Reply::whole(200)});
        scene.settings = "scope=\"openid mail\"";
        Run *first = scene.start();
        Run *second = scene.start();
        QCOMPARE(scene.asked("response_type"), "code");
        QCOMPARE(scene.asked("tenant"), "1");
        QCOMPARE(scene.asked("scope"), "openid mail");
        QCOMPARE(scene.asked("code_challenge_method"), "S256");
        QCOMPARE(describeProgress(first->record(), {}),
                 "Attempt 1 of 1 is waiting for you to sign in with the browser");
        QCOMPARE(scene.comeBack("code=c%2F1"), "200");

        const RunRecord record = test::awaitRun(first);
        QCOMPARE(test::hopsOf(record), "token-missing:200 attempt:200");
        QCOMPARE(test::hopsOf(test::awaitRun(second)), "attempt:200");
        const QUrlQuery form(QString::fromLatin1(scene.issuer.requests()[0].body));
        const QString verifier = form.queryItemValue("code_verifier");
        QCOMPARE(form.queryItemValue("code", QUrl::FullyDecoded), "c/1");
        QCOMPARE(form.queryItemValue("client_id"), "app");
        QCOMPARE(form.queryItemValue("redirect_uri", QUrl::FullyDecoded), scene.asked("redirect_uri"));
        QCOMPARE(verifier.size(), 43);
        QCOMPARE(pkceChallenge(verifier.toLatin1()), scene.asked("code_challenge").toLatin1());
        QVERIFY(record.find(1)->details->credentials.contains(verifier));
        QVERIFY(record.find(1)->details->credentials.contains(u"c/1"));

        QCOMPARE(test::hopsOf(test::awaitRun(scene.start())), "attempt:401 token-rejected:200 new-token:200");
        QCOMPARE(scene.pages.size(), 1);
    }

    void ignoresVisitsThatAreNotItsOwn()
    {
        SignInScene scene({test::tokenReply("t1")});
        Run *run = scene.start();
        QCOMPARE(scene.visit("?code=other&state=wrong"), "400");
        QCOMPARE(scene.visit("?code=other"), "400");
        QCOMPARE(scene.visit("/favicon.ico"), "404");
        QCOMPARE(scene.issuer.acceptedCount(), 0);
        QCOMPARE(scene.comeBack("code=mine"), "200");
        QVERIFY(test::awaitRun(run).succeeded());
        QVERIFY(scene.issuer.requests()[0].body.contains("code=mine&"));
    }

    void aRefusalEndsAllWhoWaitAndIsNotRetried()
    {
        SignInScene scene({test::tokenReply("t1")});
        const QList<Run *> runs{scene.start("fixed delay=0"), scene.start("fixed delay=0")};
        QVERIFY(test::eventually([&] { return runs.last()->record().find(1); }));
        QCOMPARE(scene.comeBack("error=access_denied&error_description=Not+today"), "200");
        for (Run *run : runs)
            QCOMPARE(test::lastProblemOf(test::awaitRun(run)),
                     "the sign-in did not succeed (access_denied: Not today)");
        QCOMPARE(scene.pages.size(), 1);
    }

    void oneSendNeverOpensASecondPage_data()
    {
        QTest::addColumn<QByteArray>("issued");
        QTest::addColumn<QString>("hops");
        QTest::newRow("the endpoint is down") << Reply::whole(503).bytes << "token-missing:503 attempt:0";
        QTest::newRow("the API rejects the token")
            << test::tokenReply("t1").bytes << "token-missing:200 attempt:401";
    }
    void oneSendNeverOpensASecondPage()
    {
        QFETCH(QByteArray, issued);
        QFETCH(QString, hops);
        SignInScene scene({{issued}}, {Reply::whole(401)});
        Run *run = scene.start("fixed delay=0");
        QCOMPARE(scene.comeBack("code=c"), "200");
        QCOMPARE(test::hopsOf(test::awaitRun(run)), hops);
        QCOMPARE(scene.pages.size(), 1);
    }

    void waitsPastTheTimeoutUntilItIsCancelledAndThenFreesItsPort()
    {
        SignInScene scene({test::tokenReply("t1")});
        const QString redirectUrl = u"http://localhost:%1"_s.arg(test::releasedPort());
        scene.settings = u"redirect-url="_s + redirectUrl;
        Run *run = scene.start("none timeout=1ms");
        QCOMPARE(scene.asked("redirect_uri"), redirectUrl);
        QTest::qWait(20);
        run->cancel();
        QCOMPARE(test::outcomesOf(test::awaitRun(run)), "cancelled");

        scene.pages.clear();
        run = scene.start();
        QCOMPARE(scene.comeBack("code=c"), "200");
        QVERIFY(test::awaitRun(run).succeeded());
    }

    void saysWhyItCannotBegin()
    {
        SignInScene scene({test::tokenReply("t1")});
        scene.settings = u"redirect-url="_s + scene.api.url("/taken");
        QVERIFY(test::lastProblemOf(test::awaitRun(scene.start()))
                    .startsWith("cannot wait for the sign-in at 127.0.0.1:"));
        scene.tokens->setBrowserOpener({});
        QVERIFY(test::lastProblemOf(test::awaitRun(scene.start())).contains("needs a browser"));
        QVERIFY(scene.pages.isEmpty());
    }
};

REDIAL_TEST(SignInTest)

} // namespace redial

#include "sign_in_test.moc"
