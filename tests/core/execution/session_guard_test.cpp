#include "tests/core/execution/trial_workspace.h"

namespace redial::test {

class SessionGuardTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("REDIAL_TRIAL", "canary-process"); }
    void cleanupTestCase() { qunsetenv("REDIAL_TRIAL"); }

    void anOutsideFileNeedsPermission_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("link");
        QTest::newRow("body") << "POST {{url}}\n\n< ../api-other/x\n"_ba
                              << "";
        QTest::newRow("template") << "POST {{url}}\n\n<@ ../api-other/x\n"_ba
                                  << "";
        QTest::newRow("missing") << "POST {{url}}\n\n< ../api-other/gone\n"_ba
                                 << "";
        QTest::newRow("link") << "POST {{url}}\n\n< ./inner\n"_ba
                              << "inner";
        QTest::newRow("link past a missing folder") << "POST {{url}}\n\n< ./gone/../inner\n"_ba
                                                    << "inner";
        QTest::newRow("import") << "# @import ../api-other/x\nGET {{url}}\n"_ba
                                << "";
        QTest::newRow("authorities") << "# @cacert ../api-other/x\nGET {{url}}\n"_ba
                                     << "";
        QTest::newRow("certificate") << "# @cert ../api-other/x\nGET {{url}}\n"_ba
                                     << "";
        QTest::newRow("key") << "# @key ../api-other/x\nGET {{url}}\n"_ba
                             << "";
        QTest::newRow("defaults") << "GET {{url}}\n"_ba
                                  << "_defaults.http";
        QTest::newRow("dotenv") << "GET {{url}}/{{$dotenv v}}\n"_ba
                                << ".env";
        QTest::newRow("environment") << "GET {{url}}/{{v}}\n"_ba
                                     << "http-client.private.env.json";
    }
    void anOutsideFileNeedsPermission()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, link);
        TrialWorkspace trial;
        const QString outside = trial.tree.put("api-other/x", "\n");
        if (!link.isEmpty())
            trial.tree.link(u"api/"_s + link, outside);
        const SharedSource source = trial.file(text);
        QCOMPARE(trial.needOf(source), SendProblem::Need::Trust);
        trial.set(&SessionOptions::fileRoots, {trial.tree.filePath("api-other")});
        QCOMPARE(trial.needOf(source), SendProblem::Need::Nothing);
        trial.set(&SessionOptions::fileRoots, {});
        trial.set(&SessionOptions::mayReadAnyFile, true);
        QCOMPARE(trial.needOf(source), SendProblem::Need::Nothing);
    }

    void inheritsOnlyWithinTheWorkspace()
    {
        TrialWorkspace trial;
        trial.tree.put(".env", "above=1");
        trial.put(".env", "inside=1");
        trial.put("b.txt", "b");
        VERIFY_HAS(trial.problemOf(trial.file("GET {{url}}/{{above}}\n")), "not defined");
        VERIFY_HAS(trial.problemOf(*readSource(trial.tree.put("other/a.http", "GET {{url}}/{{inside}}\n"))),
                   "not defined");

        trial.tree.link("door", trial.tree.filePath("api"));
        trial.set(&SessionOptions::root, trial.tree.filePath("door"));
        QCOMPARE(trial.sent("POST {{url}}/{{inside}}\n\n< b.txt\n").body, "b");
    }

    void theProcessEnvironmentNeedsPermission()
    {
        TrialWorkspace trial;
        const SharedSource source = trial.file("@name = REDIAL_TRIAL\nGET {{url}}/{{$processEnv "
                                               "REDIAL_TRIAL}}/{{$env.REDIAL_TRIAL}}/{{$processEnv %name}}\n"
                                               "###\nGET {{url}}/{{$env.REDIAL_UNSET}}\n");
        QCOMPARE(trial.needOf(source), SendProblem::Need::Trust);
        QVERIFY(!trial.session.describe(source, 0, "$env.REDIAL_TRIAL").value);
        trial.set(&SessionOptions::mayReadProcessEnvironment, true);
        QCOMPARE(trial.sent(source).target, "/canary-process/canary-process/canary-process");
        VERIFY_HAS(trial.problemOf(source, 1), "{{$env.REDIAL_UNSET}} is not set");
    }

    void knowsEverySecret()
    {
        TrialWorkspace trial(TrialWorkspace::answering(
            {"{\"a\": \"canary-captured\", \"b\": \"canary-named\", \"c\": \"canary-open\"}"}));
        trial.put("http-client.private.env.json",
                  "{\"$shared\": {\"s\": \"canary-shared\"}, \"dev\": {\"unused\": \"canary-private\"}}");
        trial.put(".env", "D=canary-dotenv");
        trial.set(&SessionOptions::environment, "dev");
        trial.set(&SessionOptions::mayReadProcessEnvironment, true);
        trial.send(trial.file(
            "# @capture a = $.a\n# @capture accessToken = $.b\n# @capture c = $.c\nGET {{url}}\n"));
        const SharedSource source = trial.file(
            "# @prompt password\n# @auth basic user=canary-user password=canary-auth\n"
            "GET {{url}}/{{$env.REDIAL_TRIAL}}/{{c}}\nX-Api-Key: v1:{{a}}\nCookie: id=canary-cookie\n");
        const Secrets secrets = trial.session.prepare(source, 0, {{"password", "canary-prompt"}})->secrets;
        for (const QString &kind : QStringList{"shared", "private", "dotenv", "process", "captured", "named",
                                               "prompt", "auth", "cookie"})
            QCOMPARE(kind + u' ' + secrets.masked(u"canary-"_s + kind), kind + u" ••••"_s);
        QCOMPARE(secrets.masked(u"canary-open canary-user"_s), "canary-open canary-user");
        QCOMPARE(trial.session.secretsOf(source).masked(
                     u"canary-auth canary-private canary-process canary-named"_s),
                 "•••• •••• •••• ••••");
    }

    void aCapturedCredentialStaysSecret()
    {
        TrialWorkspace trial(TrialWorkspace::answering({"canary-77"}));
        const SharedSource source =
            trial.file("# @capture t = body\nGET {{url}}\n###\n# @auth bearer token={{t}}\nGET {{url}}\n"
                       "###\nGET {{url}}/{{t}}\n");
        trial.send(source, 0);
        trial.send(source, 1);
        QCOMPARE(trial.prepared(source, 2).secrets.masked(u"canary-77"_s), "••••");
    }

    void noProblemHoldsASecret_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("URL") << "GET {{s}}\n"_ba;
        QTest::newRow("scheme") << "GET {{word}}://h\n"_ba;
        QTest::newRow("policy") << "# @retry {{s}}\nGET {{url}}\n"_ba;
        QTest::newRow("check") << "# @expect {{s}}\nGET {{url}}\n"_ba;
        QTest::newRow("script") << "# @lab {{s}}\nGET {{lab}}\n"_ba;
        QTest::newRow("header") << "GET {{url}}\n{{s}}: 1\n"_ba;
        QTest::newRow("file") << "POST {{url}}\n\n< {{s}}\n"_ba;
        QTest::newRow("outside file") << "POST {{url}}\n\n< ../{{s}}\n"_ba;
        QTest::newRow("certificate") << "# @cert {{s}}\nGET {{url}}\n"_ba;
        QTest::newRow("proxy") << "# @proxy {{word}}://{{s}}\nGET {{url}}\n"_ba;
        QTest::newRow("auth") << "# @auth oauth2 client-id=a token-url={{word}}://h\nGET {{url}}\n"_ba;
        QTest::newRow("braces") << "GET {{url}}/{{braces}}\n"_ba;
    }
    void noProblemHoldsASecret()
    {
        QFETCH(QByteArray, text);
        TrialWorkspace trial;
        trial.put("http-client.private.env.json",
                  "{\"$shared\": {\"s\": \"canary 77 " + QByteArray(200, 'x')
                      + "\", \"word\": \"CANARY-78\", \"braces\": \"a{{canary}}\"}}");
        const QString problem = trial.problemOf(trial.file(text));
        QVERIFY2(!problem.isEmpty() && !problem.contains("canary", Qt::CaseInsensitive), qPrintable(problem));
    }

    void noProblemOfASketchHoldsASecret()
    {
        TrialWorkspace trial;
        trial.put(".env", "KEY=canary-77\n");
        const Result<RequestSketch, SendProblem> sketch = trial.session.sketch(
            trial.file("# @import ./canary-77.http\n\nGET {{url}}\n"), 0, std::identity());
        QVERIFY(!sketch);
        VERIFY_HAS(sketch.error().diagnostic.message, "/••••.http");
    }

    void listsWithoutSecretsOrFiles()
    {
        TrialWorkspace trial;
        trial.put("http-client.private.env.json", "{\"$shared\": {\"key\": \"canary 77\"}}");
        trial.put("http-client.env.json", "{\"$shared\": {\"base\": \"http://h\", \"later\": \"{{nope}}\"}}");
        trial.put("_defaults.http", "# @default header Accept: {{base}}\n");
        trial.set(&SessionOptions::mayReadProcessEnvironment, true);
        const SharedSource source =
            trial.file("@id = {{$guid}}\n@loop = {{loop}}\nPOST "
                       "{{base}}/{{id}}?k={{key}}&l={{later}}&{{loop}}={{$env.REDIAL_TRIAL}}\n"
                       "Authorization: Bearer {{token}}\n\nliteral-78\n< ../gone\n###\nGET "
                       "{{lab}}/a\nAuthorization: Basic {{user}} literal-78\n");
        const ListedRequest first = trial.session.list(source, 0);
        QCOMPARE(first.method + u' ' + first.url,
                 "POST http://h/{{$guid}}?k=••••&l={{nope}}&{{loop}}={{$env.REDIAL_TRIAL}}");
        QCOMPARE(first.headers,
                 QList<Field>({{"Accept", "http://h"}, {"Authorization", "Bearer {{token}}"}}));
        QCOMPARE(first.body, "••••\n< ../gone");
        const ListedRequest second = trial.session.list(source, 1);
        QCOMPARE(second.url + u' ' + second.headers.last().value, "{{lab}}/a Basic ••••");
    }
};

REDIAL_TEST(SessionGuardTest)

} // namespace redial::test

#include "session_guard_test.moc"
