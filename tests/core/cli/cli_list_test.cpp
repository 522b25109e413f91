#include "tests/core/cli/file_project.h"
#include "tests/support/suite.h"

namespace redial {

class CliListTest : public QObject
{
    Q_OBJECT

private slots:
    void jsonHasEachRequestAsFarAsItIsKnown()
    {
        const test::FileProject project;
        project.write("api/a.http",
                      "@id = 7\n### Create\nPost HOST/{{id}}/{{unknown}}\nContent-Type: text/plain\n"
                      "Authorization: Bearer abcdef123\n\nid={{id}}\n");
        const test::ProgramResult result = project.list({".", "--json"});

        QCOMPARE(result.status, 0);
        const QJsonValue request = result.json().value("requests")[0];
        QCOMPARE(request["name"], "Create");
        QCOMPARE(request["file"], "api/a.http");
        QCOMPARE(request["line"], 3);
        QCOMPARE(request["method"], "POST");
        QCOMPARE(request["url"], project.server.url("/7/{{unknown}}"));
        QCOMPARE(request["headers"][0], QJsonArray({"Content-Type", "text/plain"}));
        QCOMPARE(request["body"], "id=7");
        QCOMPARE(result.json().value("warnings"), QJsonArray());
        QVERIFY(!result.output.contains("abcdef123"));
        QCOMPARE(project.server.count(), 0);
    }

    void credentialsInABodyAreMasked_data()
    {
        QTest::addColumn<QByteArray>("written");
        QTest::addColumn<QString>("listed");
        QTest::newRow("JSON") << QByteArray("{\"password\": \"canary\"}") << u"{\"password\": \"••••\"}"_s;
        QTest::newRow("form") << QByteArray("user=ann&password=canary") << u"user=ann&password=••••"_s;
        QTest::newRow("OAuth") << QByteArray("client_secret=canary&a=1") << u"client_secret=••••&a=1"_s;
        QTest::newRow("partly known") << QByteArray("password=canary{{n}}") << u"password=••••"_s;
        QTest::newRow("unknown") << QByteArray("password={{pw}}&a=1") << u"password={{pw}}&a=1"_s;
    }
    void credentialsInABodyAreMasked()
    {
        QFETCH(QByteArray, written);
        QFETCH(QString, listed);
        const test::FileProject project;
        project.write("a.http", "POST /login\n\n" + written);
        QCOMPARE(project.list({"a.http", "--json"}).json().value("requests")[0]["body"].toString(), listed);
    }

    void textHasALineForEachAndWarnsOnStandardError()
    {
        const test::FileProject project;
        project.write("a.http", "### One\nGET /one\n\n> {% client.log(1) %}\n### Two\x1b\nPUT /two\n");
        const test::ProgramResult result = project.list({"a.http"});
        QCOMPARE(result.output, "a.http:2\tOne\tGET /one\na.http:6\tTwo␛\tPUT /two\n");
        QVERIFY2(result.errors.startsWith("warning: a.http:4: "), qPrintable(result.errors));
    }

    void aBrokenRequestIsListedWithItsProblem()
    {
        const test::FileProject project;
        project.write("a.http", "# @timeout soon\nGET /one\n###\nGET /two\n");
        const test::ProgramResult result = project.list({"a.http", "--json"});
        QCOMPARE(result.column("requests", "url"), "[\"/one\",\"/two\"]");
        const QJsonValue problem = result.json().value("requests")[0]["problem"];
        QVERIFY(problem.toString().startsWith("a.http:1: "));
        QCOMPARE(result.json().value("warnings"), QJsonArray({problem}));
    }

    void aBrokenEnvironmentFileIsNamed()
    {
        const test::FileProject project;
        project.write("a.http", "GET /{{size}}\n");
        project.write("http-client.env.json", "{\"dev\":\n{\"size\": NaN}}");
        QVERIFY(project.list({".", "--json"}).output.contains("http-client.env.json"));
        const test::ProgramResult chosen = project.list({".", "--env", "dev"});
        QCOMPARE(chosen.status, 2);
        QVERIFY2(chosen.errors.contains("http-client.env.json, line 2"), qPrintable(chosen.errors));
    }

    void noRequestsIsAnError() { QCOMPARE(test::FileProject().list({"."}).status, 2); }
};

REDIAL_TEST(CliListTest)

} // namespace redial

#include "cli_list_test.moc"
