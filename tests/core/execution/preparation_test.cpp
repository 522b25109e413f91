#include "tests/core/execution/trial_workspace.h"

namespace redial::test {

class PreparationTest : public QObject
{
    Q_OBJECT

    static QByteArray headerIn(const ReceivedRequest &request, const char *name)
    {
        return request.headers.value(name).value_or("none");
    }

private slots:
    void headersInheritByName()
    {
        TrialWorkspace trial;
        trial.put("_defaults.http",
                  "# @default header X-A: top\n# @default header X-B: top\n# @default header X-C: top\n");
        trial.put("sub/_defaults.http", "# @default header x-b: {{who}}\n# @default header x-c: sub\n");
        const SharedSource source =
            trial.file("@who = me\n\n###\nPost {{url}}\nX-C: 1\nX-C: 2\n", "sub/a.http");
        const ReceivedRequest got = trial.sent(source);
        QCOMPARE(got.method, "POST");
        QCOMPARE(headerIn(got, "X-A") + '|' + headerIn(got, "X-B") + '|' + headerIn(got, "X-C"),
                 "top|me|1, 2");

        const Inheritance inheritance = trial.session.inheritanceOf(source);
        QCOMPARE(inheritance.levels.size(), 3);
        QCOMPARE(inheritance.headers.first().file, trial.tree.filePath("api/_defaults.http"));
        QCOMPARE(inheritance.headers.last().file, trial.tree.filePath("api/sub/_defaults.http"));
    }

    void theNearestAuthHolds_data()
    {
        QTest::addColumn<QByteArray>("defaults");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("sent");
        const QByteArray bearer = "# @default auth bearer token=far\n";
        const QByteArray header = "# @default header Authorization: Bearer far\n";
        const QByteArray basic = "Basic dTpww6k6eA==";
        QTest::newRow("inherited") << bearer << "GET {{url}}\n"_ba
                                   << "Bearer far"_ba;
        QTest::newRow("own header") << bearer << "GET {{url}}\nauthorization: Own\n"_ba
                                    << "Own"_ba;
        QTest::newRow("none") << bearer << "# @auth none\nGET {{url}}\n"_ba
                              << "none"_ba;
        QTest::newRow("none over a header") << header << "# @auth none\nGET {{url}}\n"_ba
                                            << "none"_ba;
        QTest::newRow("file's auth") << header << "# @default auth none\n###\nGET {{url}}\n"_ba
                                     << "none"_ba;
        QTest::newRow("file's header")
            << bearer << "# @default header Authorization: Near\n###\nGET {{url}}\n"_ba
            << "Near"_ba;
        QTest::newRow("own auth") << header << "# @auth basic user=u password={{pw}}\nGET {{url}}\n"_ba
                                  << basic;
        QTest::newRow("shorthand") << bearer << "GET {{url}}\nAuthorization: Basic u {{pw}}\n"_ba << basic;
        QTest::newRow("with a colon") << bearer << "GET {{url}}\nAuthorization: Basic u:{{pw}}\n"_ba << basic;
        QTest::newRow("in one value") << bearer << "GET {{url}}\nAuthorization: Basic {{both}}\n"_ba << basic;
        QTest::newRow("user with a space") << bearer << "GET {{url}}\nAuthorization: Basic {{user}} p\n"_ba
                                           << "Basic " + "a b:p"_ba.toBase64();
        QTest::newRow("encoded") << bearer << "GET {{url}}\nAuthorization: " + basic + '\n' << basic;
        QTest::newRow("in the URL") << bearer << "GET http://u:{{pw}}@{{address}}/\n"_ba << basic;
    }
    void theNearestAuthHolds()
    {
        QFETCH(QByteArray, defaults);
        QFETCH(QByteArray, text);
        TrialWorkspace trial;
        trial.put("_defaults.http", defaults);
        trial.give("pw", "pé:x");
        trial.give("both", "u:pé:x");
        trial.give("user", "a b");
        trial.give("address", QUrl(trial.server.url()).authority());
        QTEST(headerIn(trial.sent(text), "Authorization"), "sent");
    }

    void choosesThePolicy_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("policy");
        QTest::newRow("inherited") << ""_ba
                                   << "fixed attempts=5 delay=2s";
        QTest::newRow("own") << "# @retry linear attempts={{n}}\n"_ba
                             << "linear attempts=5";
        QTest::newRow("saved and changed") << "# @retry Patient retries=1\n"_ba
                                           << "fixed attempts=2 delay=2s";
        QTest::newRow("saved on saved") << "# @retry brisk\n"_ba
                                        << "fixed attempts=5 delay=1ms";
        QTest::newRow("built-in name") << "# @retry none\n"_ba
                                       << "none";
        QTest::newRow("timeout") << "# @retry none timeout=9s\n# @timeout 2s\n"_ba
                                 << "none timeout=2s";
        QTest::newRow("circle") << "# @retry round\n"_ba
                                << "a.http:1: The saved policy leads back to itself: round → round";
        QTest::newRow("unknown") << "# @retry patiently\n"_ba
                                 << "(saved policies: patient, brisk, none, round)";
    }
    void choosesThePolicy()
    {
        QFETCH(QByteArray, lines);
        QFETCH(QString, policy);
        TrialWorkspace trial;
        trial.put(
            "_defaults.http",
            "@n = 5\n# @policy patient = fixed attempts={{n}} delay=2s\n# @policy brisk = patient delay=1ms\n"
            "# @policy none = linear\n# @policy round = round\n# @default retry patient\n");
        const SharedSource source = trial.file(lines + "GET {{url}}\n");
        if (const QString problem = trial.problemOf(source); !problem.isEmpty())
            VERIFY_HAS(problem, policy);
        else
            QCOMPARE(policyText(trial.prepared(source).policy), policy);
        trial.set(&SessionOptions::retry, "brisk timeout=1s");
        QCOMPARE(policyText(trial.prepared(source).policy), "fixed attempts=5 delay=1ms timeout=1s");
    }

    void switchesAndCookiesInherit()
    {
        TrialWorkspace trial({RawReply::whole(200, "Set-Cookie: a=1\r\n")});
        trial.put("_defaults.http", "# @default no-redirect\n");
        const SharedSource source =
            trial.file("GET {{url}}\n###\n# @redirect\n# @no-cookie-jar\nGET {{url}}\n");
        QVERIFY(!trial.prepared(source, 0).request.followRedirects);
        QVERIFY(trial.prepared(source, 1).request.followRedirects);
        trial.send(source);
        QCOMPARE(headerIn(trial.sent(source, 0), "Cookie"), "a=1");
        QCOMPARE(headerIn(trial.sent(source, 1), "Cookie"), "none");
    }

    void anUnsavedFileStandsInForTheDisk()
    {
        TrialWorkspace trial;
        const SharedSource source = trial.file("GET {{url}}/{{v}}\n");
        VERIFY_HAS(trial.problemOf(source), "not defined");
        const QString path = trial.tree.filePath("api/_defaults.http");
        trial.session.setUnsaved(
            path, std::make_shared<SourceFile>(SourceFile{path, HttpFile::parse("@v = new\n")}));
        QCOMPARE(trial.sent(source).target, "/new");
        trial.session.setUnsaved(path, nullptr);
        VERIFY_HAS(trial.problemOf(source), "not defined");

        const auto scratch = std::make_shared<SourceFile>(
            SourceFile{{}, HttpFile::parse("POST {{url}}\n\n< ./b.txt\n"), {{"./b.txt", "{{v}}"}}});
        trial.set(&SessionOptions::root, "");
        QCOMPARE(trial.sent(scratch).body, "{{v}}");
    }

    void aPathJoinsItsHost()
    {
        TrialWorkspace trial;
        const auto urlOf = [&](const QByteArray &text) {
            return trial.prepared(trial.file(text)).request.url.toString();
        };
        QCOMPARE(urlOf("GET /a?b HTTP/1.1\nHost: example.com\n"), "http://example.com/a?b");
        QCOMPARE(urlOf("GET /a\nhost: example.com:8443\n"), "https://example.com:8443/a");
        QCOMPARE(urlOf("@host = https://example.com/v1/\nGET /a\n"), "https://example.com/v1/a");
        QCOMPARE(urlOf("GET /a\nHost: localhost:81\nAuthorization: Bearer abcdef\n"),
                 "http://localhost:81/a");
        VERIFY_HAS(trial.problemOf(trial.file("GET /a\n")), "only a path");
        VERIFY_HAS(trial.problemOf(trial.file("GET /a\nHost: example.com\nAuthorization: Bearer abcdef\n")),
                   "start the host with https://");
    }

    void wrapsGraphQl()
    {
        TrialWorkspace trial;
        trial.give("v", "a\"b");
        const ReceivedRequest got = trial.sent("GRAPHQL {{url}}\n\nquery Q($n: Int) {\n  a(s: "
                                               "\"}{{v}}\")\n\n  b\n}\n\n{\"n\": 9007199254740993}\n");
        QCOMPARE(got.method + ' ' + headerIn(got, "Content-Type"), "POST application/json");
        QCOMPARE(got.body, "{\"query\":\"query Q($n: Int) {\\n  a(s: \\\"}a\\\\\\\"b\\\")\\n\\n  "
                           "b\\n}\",\"operationName\":\"Q\",\"variables\":{\"n\": 9007199254740993}}");
        QCOMPARE(trial.sent("POST {{url}}\nX-Request-Type: GraphQL\n\n{ a }\n").body,
                 "{\"query\":\"{ a }\"}");
        VERIFY_HAS(trial.problemOf(trial.file("GRAPHQL {{url}}\n\n{ a }\n\n{n: 1}\n")),
                   "variables are not JSON");
    }

    void readsFilesBesideTheOneThatNamesThem()
    {
        TrialWorkspace trial;
        trial.put("sub/b.json", "{\"a\": \"{{v}}\"}");
        trial.give("v", "\"");
        trial.give("name", "b");
        const SharedSource source = trial.file(
            "POST {{url}}\nContent-Length: 1\n\n< ./{{name}}.json\n###\nPOST {{url}}\n\n<@ ./b.json\n"
            "###\nPOST {{url}}\n\n< ./gone\n###\nHEAD {{url}}\n\n< ./b.json\n",
            "sub/a.http");
        const ReceivedRequest got = trial.sent(source, 0);
        QCOMPARE(got.body, "{\"a\": \"{{v}}\"}");
        QCOMPARE(got.headers.value("Content-Type").value_or(""), UntypedPost);
        VERIFY_HAS(trial.prepared(source).warnings.value(0).message, "Content-Length is sent as 14");
        QCOMPARE(trial.sent(source, 1).body, "{\"a\": \"\\\"\"}");
        VERIFY_HAS(trial.problemOf(source, 2), "sub/a.http:12: Cannot read sub/gone");
        VERIFY_HAS(trial.problemOf(source, 3), "HEAD request cannot have a body");

        trial.put("_defaults.http", "# @default cacert ca.pem\n");
        trial.put("ca.pem", "no certificate");
        VERIFY_HAS(trial.problemOf(source), ": ca.pem holds no certificate");
    }

    void theLabPlaysItsScriptForEachSend()
    {
        TrialWorkspace trial;
        const SharedSource source =
            trial.file("# @lab 503,reset,200\n# @retry fixed delay=0\n# @proxy {{url}}\nGET {{lab}}/a\n"
                       "###\nGET {{lab}}\n###\nGET {{lab}}0/a\n###\n# @lab 99\nGET {{lab}}\n");
        QCOMPARE(outcomesOf(trial.send(source)), "503,reset,200");
        QCOMPARE(outcomesOf(trial.send(source)), "503,reset,200");
        QCOMPARE(outcomesOf(trial.send(source, 1)), "200");
        QCOMPARE(trial.server.acceptedCount(), 0);
        VERIFY_HAS(trial.problemOf(source, 2), "Put a / after {{lab}}");
        QCOMPARE(trial.session.prepare(source, 3).error().part, SendProblem::Part::Script);
    }
};

REDIAL_TEST(PreparationTest)

} // namespace redial::test

#include "preparation_test.moc"
