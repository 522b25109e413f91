#include "core/execution/date_text.h"
#include "tests/core/execution/trial_workspace.h"

#include <QRegularExpression>

namespace redial::test {

class VariablesTest : public QObject
{
    Q_OBJECT

private slots:
    void nearerSourcesWin()
    {
        TrialWorkspace trial(TrialWorkspace::answering({"{\"v\": \"captured\"}"}));
        const QByteArray request = "GET {{url}}/{{v}}\n";
        const auto target = [&](const QByteArray &text) {
            return trial.sent(trial.file(text, "sub/a.http")).target;
        };
        trial.put(".env", "v=dotenv");
        QCOMPARE(target(request), "/dotenv");
        trial.put("http-client.env.json", "{\"$shared\": {\"v\": \"shared\"}, \"dev\": {\"v\": \"public\"}}");
        QCOMPARE(target(request), "/shared");
        trial.set(&SessionOptions::environment, "dev");
        QCOMPARE(target(request), "/public");
        trial.put("http-client.env.json.user", "{\"dev\": {\"v\": \"user\"}}");
        QCOMPARE(target(request), "/user");
        trial.put("http-client.private.env.json", "{\"dev\": {\"v\": \"private\"}}");
        QCOMPARE(target(request), "/private");
        trial.put("sub/http-client.env.json", "{\"dev\": {\"v\": \"nearer\"}}");
        QCOMPARE(target(request), "/nearer");
        trial.put("_defaults.http", "@v = defaults\n");
        QCOMPARE(target(request), "/defaults");
        trial.put("common.http", "# @import ./sub/a.http\n@v = imported\n");
        QCOMPARE(target("# @import ../common.http\n" + request), "/imported");
        QCOMPARE(target("@v = file\n# @capture v = $.v\n" + request), "/file");
        QCOMPARE(target("@v = file\n" + request), "/captured");

        const SharedSource asking = trial.file("# @prompt v\n" + request);
        QCOMPARE(trial.needOf(asking), SendProblem::Need::Answers);
        QCOMPARE(trial.session.prepare(asking, 0, {{"v", "answer"}})->request.url.path(), "/answer");
        trial.give("v", "given");
        QCOMPARE(trial.session.prepare(asking, 0, {{"v", "answer"}})->request.url.path(), "/given");
        QCOMPARE(trial.sent(asking).target, "/given");
    }

    void aRedefinitionHoldsFromThereOn()
    {
        TrialWorkspace trial;
        trial.put("_defaults.http", "@v = 0\n@path = {{v}}-{{late}}\n");
        const SharedSource source =
            trial.file("GET {{url}}/{{path}}\n###\n@v = 1\nGET {{url}}/{{ path }}\n###\n"
                       "@v = {{v}}2\n@late = z\nGET {{url}}/{{path}}\n");
        QCOMPARE(trial.sent(source, 0).target, "/0-z");
        QCOMPARE(trial.sent(source, 1).target, "/1-z");
        QCOMPARE(trial.sent(source, 2).target, "/12-z");
    }

    void stopsAndNamesTheCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("in a body") << "POST {{url}}\n\na\nb {{nope}}\n"_ba
                                   << "a.http:4: {{nope}} is not defined";
        QTest::newRow("in a header") << "GET {{url}}\nA: 1\nB: {{nope}}\n"_ba
                                     << "a.http:3: {{nope}} is not defined";
        QTest::newRow("in a policy") << "# @retry {{nope}}\nGET {{url}}\n"_ba
                                     << "a.http:1: {{nope}} is not defined";
        QTest::newRow("nested") << "@a = {{b}}\nGET {{a}}\n"_ba
                                << "a.http:2: {{b}} is not defined ({{a}} uses it: a.http, line 1)";
        QTest::newRow("circle") << "@a = {{b}}\n@b = {{a}}\nGET {{a}}\n"_ba
                                << "a.http:3: {{a}} (a.http, line 1) is circular: a → b → a";
        QTest::newRow("itself") << "@a = {{a}}\nGET {{a}}\n"_ba
                                << "is circular: a → a";
        QTest::newRow("another environment") << "GET {{stage}}\n"_ba
                                             << "choose an environment that has it, such as dev";
        QTest::newRow("not captured") << "GET {{id}}\n### Make\n# @capture id = $.id\nGET {{url}}\n"_ba
                                      << "\"Make\" captures it";
        QTest::newRow("not sent") << "GET {{a.response.body.x}}\n###\n# @name a\nGET {{url}}\n"_ba
                                  << "send that request first";
        QTest::newRow("misspelt") << "GET {{url}}/{{$gid}}\n"_ba
                                  << "did you mean $guid?";
        QTest::newRow("bounds") << "GET {{url}}/{{$randomInt 5 5}}\n"_ba
                                << "the lower one first";
        QTest::newRow("offset") << "GET {{url}}/{{$timestamp 1 eon}}\n"_ba
                                << "needs its offset";
        QTest::newRow("script") << "GET {{url}}/{{Date.now()}}\n"_ba
                                << "runs no scripts";

        QByteArray doubling = "@v0 = {{url}}\n";
        QByteArray chain = doubling;
        for (int i = 1; i <= 60; ++i)
            doubling += u"@v%1 = {{v%2}}{{v%2}}\n"_s.arg(i).arg(i - 1).toUtf8();
        for (int i = 1; i <= 5000; ++i)
            chain += u"@v%1 = {{v%2}}\n"_s.arg(i).arg(i - 1).toUtf8();
        QTest::newRow("doubling") << doubling + "GET {{v60}}\n" << "over the limit of";
        QTest::newRow("chain") << chain + "GET {{v5000}}\n" << "more than 64 variables deep";
    }
    void stopsAndNamesTheCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, problem);
        TrialWorkspace trial;
        trial.put("http-client.env.json", "{\"dev\": {\"stage\": \"x\"}}");
        VERIFY_HAS(trial.problemOf(trial.file(text)), problem);
    }

    void pointsAtTheReference()
    {
        TrialWorkspace trial;
        const SendProblem problem = trial.session.prepare(trial.file("GET {{url}}/{{nope}}/b\n"), 0).error();
        QCOMPARE(problem.part, SendProblem::Part::Url);
        QCOMPARE(problem.diagnostic.offset, 8);
        QCOMPARE(problem.diagnostic.length, 8);

        trial.put("_defaults.http", "# Ours\n# @default header X-A: {{gone}}\n");
        QCOMPARE(trial.problemOf(trial.file("GET {{url}}\n")), "_defaults.http:2: {{gone}} is not defined");
    }

    void anUnknownEnvironmentListsTheChoices()
    {
        TrialWorkspace trial;
        trial.put("http-client.env.json", "{\"$shared\": {}, \"dev\": {}, \"prod\": {}}");
        trial.set(&SessionOptions::environment, "Dev");
        QCOMPARE(trial.problemOf(trial.file("GET {{url}}\n")),
                 "a.http:1: There is no environment \"Dev\"; choose from dev, prod");
        QCOMPARE(*trial.session.environmentsFor(trial.tree.filePath("api")), QStringList({"dev", "prod"}));
    }

    void aBrokenEnvironmentStopsOnlyWhatNeedsIt()
    {
        TrialWorkspace trial;
        trial.put("http-client.env.json", "{\n\"dev\"");
        const SharedSource source = trial.file("GET {{url}}\n###\nGET {{host}}\n");
        QCOMPARE(trial.problemOf(source, 0), "");
        VERIFY_HAS(trial.problemOf(source, 1), "http-client.env.json, line 2");
        trial.set(&SessionOptions::environment, "dev");
        VERIFY_HAS(trial.problemOf(source, 0), "http-client.env.json, line 2");
    }

    void generatesOnceForEachSend()
    {
        TrialWorkspace trial({{{}, RawReply::Then::Close}, RawReply::whole(200)});
        const SharedSource source =
            trial.file("@id = {{$guid}}\n# @retry fixed delay=0\nPOST {{url}}/{{id}}\n"
                       "Idempotency-Key: {{$guid}}\n\n{{id}}\n");
        QCOMPARE(outcomesOf(trial.send(source)), "reset,200");
        trial.send(source);
        const QList<ReceivedRequest> &got = trial.server.requests();
        QCOMPARE(got.size(), 3);
        QCOMPARE(got[0].target, '/' + got[0].body);
        QCOMPARE(got[1].headers.value("Idempotency-Key"), got[0].headers.value("Idempotency-Key"));
        QVERIFY(got[2].headers.value("Idempotency-Key") != got[0].headers.value("Idempotency-Key"));
        QVERIFY(got[2].body != got[0].body);
    }

    void generates_data()
    {
        QTest::addColumn<QString>("pattern");
        for (const char *name : {"$guid", "$uuid", "$random.uuid"})
            QTest::newRow(name) << "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}";
        QTest::newRow("$timestamp") << "\\d{10}";
        QTest::newRow("$timestamp -100 y") << "-\\d+";
        QTest::newRow("$isoTimestamp") << "[\\d-]{10}T[\\d:]{8}\\.\\d{3}Z";
        QTest::newRow("$datetime 'YYYY MM' 1 d") << "\\d{4} \\d\\d";
        QTest::newRow("$localDatetime iso8601") << "[\\d-]{10}T[\\d:]{8}[+-]\\d\\d:\\d\\d";
        QTest::newRow("$randomInt") << "\\d{1,3}";
        QTest::newRow("$randomInt -5 -4") << "-5";
        QTest::newRow("$random.integer(7, 8)") << "7";
        QTest::newRow("$random.float(1.5, 1.6)") << "1\\.5\\d*";
        QTest::newRow("$random.alphabetic(30)") << "[a-zA-Z]{30}";
        QTest::newRow("$random.hexadecimal(40)") << "[0-9a-f]{40}";
        QTest::newRow("$random.email") << "[a-z]+@example\\.com";
    }
    void generates()
    {
        QFETCH(QString, pattern);
        TrialWorkspace trial;
        const QByteArray body = trial.sent("POST {{url}}\n\n{{"_ba + QTest::currentDataTag() + "}}\n").body;
        VERIFY_HAS(QString::fromUtf8(body), QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
    }

    void writesDates()
    {
        const QDateTime time(QDate(2024, 1, 31), QTime(15, 4, 5, 60), Qt::UTC);
        const QDateTime west = time.toOffsetFromUtc(-12600);
        QCOMPARE(*dateText(time, "iso8601"), "2024-01-31T15:04:05.060Z");
        QCOMPARE(*dateText(time, "rfc1123"), "Wed, 31 Jan 2024 15:04:05 GMT");
        QCOMPARE(*dateText(west, "iso8601"), "2024-01-31T11:34:05-03:30");
        QCOMPARE(*dateText(west, "rfc1123"), "Wed, 31 Jan 2024 11:34:05 -0330");
        QCOMPARE(*dateText(time, "\"dddd D MMMM YY [at] h:mm A, SSS X\""),
                 "Wednesday 31 January 24 at 3:04 PM, 060 1706713445");
        QCOMPARE(*dateText(time, "\"dd-MM-yyyy'T'HH:mm:ss.ffZ\""), "31-01-2024T15:04:05.06Z");
        QVERIFY(!dateText(time, "soon"));
        QCOMPARE(shiftedTime(time, {"1", "M"})->date(), QDate(2024, 2, 29));
        QCOMPARE(*shiftedTime(time, {"-90", "m"}), time.addSecs(-5400));
        QVERIFY(!shiftedTime(time, {"2000000000", "y"}));
    }

    void readsANamedResponse_data()
    {
        QTest::addColumn<QByteArray>("value");
        QTest::newRow("login.response.body.$.id") << "9007199254740993"_ba;
        QTest::newRow("login.response.body.user.x-y") << "{{url}}"_ba;
        QTest::newRow("login.response.body.$.list[?@ > 1]") << "2.50"_ba;
        QTest::newRow("login.response.body.list.0") << "1"_ba;
        QTest::newRow("login.response.body.$.list") << "[1,2.50]"_ba;
        QTest::newRow("login.response.body.*") << loginBody();
        QTest::newRow("login.response.headers.location") << "/next"_ba;
        QTest::newRow("login.id") << "9007199254740993"_ba;
        QTest::newRow("login.user[\"x-y\"]") << "{{url}}"_ba;
    }
    void readsANamedResponse()
    {
        TrialWorkspace trial({RawReply::whole(200, "Location: /next\r\n", loginBody())});
        const SharedSource source =
            trial.file("# @name login\nGET {{url}}\n###\nPOST {{url}}\n\n{{"_ba + QTest::currentDataTag()
                       + "}}\n###\nGET {{login.response.body.gone}}\n");
        trial.send(source, 0);
        QTEST(trial.sent(source, 1).body, "value");
        VERIFY_HAS(trial.problemOf(source, 2),
                   "found nothing at that path in the response to login (200 OK)");
    }

    void leavesALargeBodyToCaptures()
    {
        TrialWorkspace trial(
            TrialWorkspace::answering({"{\"id\": 7, \"pad\": \"" + QByteArray(9 << 20, 'x') + "\"}"}));
        const SharedSource source =
            trial.file("# @name big\n# @capture id = $.id\nGET {{url}}\n###\nGET {{url}}/{{big.id}}\n"
                       "###\nGET {{url}}/{{id}}\n");
        trial.send(source);
        VERIFY_HAS(trial.problemOf(source, 1), "use @capture");
        QCOMPARE(trial.prepared(source, 2).request.url.path(), "/7");
    }

    void aCaptureThatFindsNothingFailsAndUnsets()
    {
        TrialWorkspace trial(TrialWorkspace::answering({"{\"id\": 9007199254740993}", "{}"}));
        trial.put("http-client.env.json", "{\"dev\": {}}");
        const SharedSource source =
            trial.file("# @capture id = $.id\nGET {{url}}\n###\nGET {{url}}/{{id}}\n");
        const std::unique_ptr<Run> run = trial.session.send(trial.prepared(source));
        QString heard;
        connect(run.get(), &Run::finished, this,
                [&] { heard = trial.prepared(source, 1).request.url.path(); });
        QVERIFY(eventually([&] { return run->isFinished(); }));
        QCOMPARE(heard, "/9007199254740993");

        trial.set(&SessionOptions::environment, "dev");
        VERIFY_HAS(trial.problemOf(source, 1), "{{id}} is not defined");
        trial.set(&SessionOptions::environment, "");
        QCOMPARE(trial.problemOf(source, 1), "");

        QCOMPARE(stopOf(trial.send(source)), "check-failed");
        VERIFY_HAS(trial.problemOf(source, 1), "{{id}} is not defined");
    }

    void describesWithoutSending()
    {
        TrialWorkspace trial;
        trial.put("http-client.private.env.json", "{\"dev\": {\"key\": \"canary-77\"}}");
        trial.set(&SessionOptions::environment, "dev");
        const SharedSource source =
            trial.file("@a = 1\n@b = x{{key}}\n@t = abcdefgh\nGET {{url}}\nAuthorization: Bearer {{t}}\n");
        const auto described = [&](const QString &name, qsizetype index = 0) {
            const VariableInfo info = trial.session.describe(source, index, name);
            return u"%1|%2|%3"_s.arg(info.value.value_or("none"), info.origin,
                                     info.isSecret ? u"secret" : u"");
        };
        QCOMPARE(described("a"), "1|a.http, line 1|");
        QCOMPARE(described("a", -1), "1|a.http, line 1|");
        QCOMPARE(described("key"), "canary-77|environment dev|secret");
        QCOMPARE(described("b"), "xcanary-77|a.http, line 2|secret");
        QCOMPARE(described("t"), "abcdefgh|a.http, line 3|secret");
        QCOMPARE(described("c"), "none|{{c}} is not defined|");
        VERIFY_HAS(trial.session.variableNames(source, 0).join(u' '), "a b key lab t url $guid");
    }

private:
    static QByteArray loginBody()
    {
        return "{\"id\": 9007199254740993, \"user\": {\"x-y\": \"{{url}}\"}, \"list\": [1, 2.50]}";
    }
};

REDIAL_TEST(VariablesTest)

} // namespace redial::test

#include "variables_test.moc"
