#include "core/base/text.h"
#include "tests/core/cli/file_project.h"
#include "tests/support/suite.h"

#include <csignal>

namespace redial {

class CliRunTest : public QObject
{
    Q_OBJECT

private slots:
    void aRecoveredRunIsAPass()
    {
        const test::FileProject project("reset,200 body:fine");
        project.write("a.http", "### Read\n# @retry fixed delay=5ms\n# @expect status == 200\nGET HOST/a\n");
        const test::ProgramResult result = project.run({"a.http", "--junit", "out.xml"});

        QVERIFY2(result.status == 0, qPrintable(result.errors));
        QCOMPARE(result.output, "fine");
        QVERIFY(result.errors.contains("a.http:4 Read: #1 reset in "));
        QVERIFY(result.errors.contains("a.http:4 Read: #2 200 OK in "));
        QVERIFY(result.errors.endsWith(": 1 succeeded (1 after retries).\n"));
        QVERIFY(project.read("out.xml").contains("tests=\"1\" failures=\"0\" errors=\"0\""));
    }

    void jsonHasTheFieldsOfSend()
    {
        const test::FileProject project("503,200 body:fine");
        project.write("a.http", "# @name first\nGET HOST/a\n");
        const test::ProgramResult result =
            project.run({".", "--json", "--retry", "fixed delay=0", "--seed", "7"});

        const QJsonValue request = result.json().value("requests")[0];
        QCOMPARE(test::missingKeys(request, {"name", "outcome", "stop", "seed", "attempts", "response"}),
                 QStringList());
        QCOMPARE(request["name"], "first");
        QCOMPARE(request["seed"], 7);
        QCOMPARE(request["attempts"][0]["status"], 503);
        QCOMPARE(request["response"]["body"], "fine");
    }

    void failedChecksShowExpectedAgainstActual()
    {
        const test::FileProject project("200 body:\"{\\\"n\\\":2}\"");
        project.write("a.http",
                      "# @expect $.n == 1\n# @expect status == 201\n# @capture id = $.id\nGET HOST/a\n"
                      "###\nGET HOST/{{id}}\n###\nGET HOST/c\n");
        const test::ProgramResult result = project.run({"a.http"});

        QCOMPARE(result.status, 1);
        QVERIFY2(result.errors.contains("Expected $.n == 1, but found 2"), qPrintable(result.errors));
        QVERIFY(result.errors.contains("Expected status == 201, but found 200"));
        QCOMPARE(project.server.requestLines(), "GET /a, GET /c");
        QCOMPARE(result.output, "{\"n\":2}\n{\"n\":2}\n");
    }

    void aBrokenRequestStopsNoOther()
    {
        const test::FileProject project;
        project.write("a.http",
                      "GET HOST/a\n###\n# @retry fixed delay=5\nGET HOST/b\n###\nGET HOST/{{nobody}}\n"
                      "###\nGET HOST/d\n\n> {% client.log(1) %}\n");
        const test::ProgramResult result = project.run({"a.http", "--json"});

        QCOMPARE(result.status, 2);
        QCOMPARE(project.server.requestLines(), "GET /a, GET /d");
        QCOMPARE(result.column("requests", "outcome"), "[\"succeeded\",\"failed\",\"failed\",\"succeeded\"]");
        for (const char *line :
             {"a.http:3: .*needs a unit", "a.http:6: .*nobody", "warning: a.http:10: .*script"})
            QVERIFY2(result.errors.contains(QRegularExpression(QLatin1String(line))),
                     qPrintable(result.errors));
    }

    void choosesByNameEnvironmentAndVariable()
    {
        const test::FileProject project;
        project.write("http-client.env.json", "{\"dev\": {\"a\": \"1\", \"b\": \"2\"}}");
        project.write("a.http", "### One\nGET HOST/one\n### Two\n# @name second\nGET HOST/{{a}}/{{b}}\n");
        QCOMPARE(project.run({".", "--env", "dev", "--var", "b=x=y", "--name", "Two"}).status, 0);
        QCOMPARE(project.run({".", "--env", "dev", "--name", "second", "--name", "One"}).status, 0);
        QCOMPARE(project.server.requestLines(), "GET /1/x=y, GET /one, GET /1/2");
    }

    void theBodyOfAReferenceHasItsOwnLine()
    {
        const test::FileProject project("200 body:first,200 body:second");
        project.write("a.http", "# @name login\nGET HOST/a\n### Use\n# @ref login\nGET HOST/b\n");
        QCOMPARE(project.run({"a.http", "--name", "Use"}).output, "first\nsecond\n");
    }

    void readsOutsideFilesOnlyUnderAFileRoot()
    {
        const test::FileProject project;
        project.write("outside/body.txt", "hello");
        project.write("api/a.http", "POST HOST/a\nContent-Type: text/plain\n\n< ../outside/body.txt\n");
        QCOMPARE(project.run({"api"}).status, 2);
        QCOMPARE(project.server.count(), 0);
        QCOMPARE(project.run({"api", "--file-root", "api", "--file-root", "outside"}).status, 0);
        QCOMPARE(project.server.request(0).body, "hello");
    }

    void eachPathKeepsItsWorkspace()
    {
        const test::FileProject project;
        for (const QString &name : {u"x"_s, u"y"_s}) {
            project.write(name + u"/_defaults.http"_s, "@who = " + name.toUtf8() + '\n');
            project.write(name + u"/a.http"_s, "GET HOST/{{who}}\n");
        }
        QCOMPARE(project.run({"y", "x/a.http", "y/a.http"}).status, 0);
        QCOMPARE(project.server.requestLines(), "GET /y, GET /x, GET /y");
    }

    void aJobOnTheBuiltInServerIsPolledByTheNextRequest()
    {
        const test::FileProject project;
        project.write(
            "a.http",
            "# @lab 202 job:100ms\n# @capture job = $.url\nPOST {{lab}}/exports\n\n###\n"
            "# @retry scheduled every=20ms for=20s\n# @until $.state == \"done\"\nGET {{lab}}{{job}}\n");
        const test::ProgramResult result = project.run({"a.http"});
        QVERIFY2(result.status == 0, qPrintable(result.errors));
    }

    void defaultsAreFoundInAnyLetterCase()
    {
        const test::FileProject project;
        project.write("_Defaults.HTTP", "@who = ann\n");
        project.write("a.http", "GET HOST/{{who}}\n");
        QCOMPARE(project.run({"."}).status, 0);
        QCOMPARE(project.server.requestLines(), "GET /ann");
    }

    void aCheckDoesNotQuoteAnotherRequestsKey()
    {
        const test::FileProject project;
        project.write("a.http", "GET HOST/\nX-Api-Key: canary-77\n\n###\n# @lab 200 body:canary-77\n"
                                "# @expect body == x\nGET {{lab}}/\n");
        const test::ProgramResult result = project.run({"a.http"});
        QCOMPARE(result.status, 1);
        QVERIFY2(result.errors.contains("••••") && !result.errors.contains("canary"),
                 qPrintable(result.errors));
    }

    void jobsOverlap_data()
    {
        QTest::addColumn<QString>("paths");
        QTest::newRow("one workspace") << ".";
        QTest::newRow("two workspaces") << "x y";
    }
    /// The first file polls until the second has been heard, so one after the other would never end.
    void jobsOverlap()
    {
        QFETCH(QString, paths);
        test::FileProject project("200 body:waiting");
        const test::WitnessServer other("200 body:second");
        project.write("x/a.http",
                      "# @retry fixed attempts=unlimited delay=20ms\n# @until body == first\nGET HOST/a\n");
        project.write("y/b.http", "GET " + other.url().toUtf8());
        test::Program program(QStringList{"run", "--jobs", "2"} + paths.split(u' '), test::Program::Redial,
                              project.path());
        QVERIFY(program.waitForProgress("y/b.http:1"));
        project.server.play("200 body:first");

        const test::ProgramResult result = program.finish();
        QCOMPARE(result.status, 0);
        QCOMPARE(result.output, "first\nsecond\n");
    }

    void anInterruptStillWritesTheReports()
    {
        const test::FileProject project("200 body:one,503");
        project.write("x/a.http", "GET HOST/a\n###\n# @retry fixed delay=10m\nGET HOST/b\n###\nGET HOST/c\n");
        project.write("y/b.http", "GET HOST/d\n");
        test::Program program({"run", "x", "y", "--json", "--junit", "out.xml", "--html", "out.html"},
                              test::Program::Redial, project.path());
        QVERIFY(program.waitForProgress("waiting"));
        program.sendSignal(SIGINT);

        const test::ProgramResult result = program.finish();
        QCOMPARE(result.status, 130);
        QCOMPARE(result.column("requests", "outcome"),
                 "[\"succeeded\",\"cancelled\",\"cancelled\",\"cancelled\"]");
        QCOMPARE(project.server.requestLines(), "GET /a, GET /b");
        QVERIFY(project.read("out.xml").contains("tests=\"4\" failures=\"0\" errors=\"3\""));
        QVERIFY(project.read("out.html").trimmed().endsWith("</html>"));
    }

    void aSecretIsInNothingButTheBodyOnStandardOutput()
    {
        const test::FileProject project("200 x-echo:canary-77 body:\"key canary-77\"");
        project.write("http-client.private.env.json", "{\"dev\": {\"key\": \"canary-77\"}}");
        project.write("a.http", "# @retry fixed attempts=2 delay=0\n# @until body == {{key}}\n"
                                "POST HOST/{{key}}?k={{key}}\nIdempotency-Key: {{key}}\n\n{{key}}\n"
                                "###\nGET xyz://ann:canary-78@127.0.0.1/{{key}}\n");
        const test::ProgramResult reported =
            project.run({".", "--env", "dev", "--json", "--junit", "out.xml", "--html", "out.html"});
        const test::ProgramResult listed = project.list({".", "--env", "dev", "--json"});

        QCOMPARE(project.server.request(1).body, "canary-77");
        QCOMPARE(reported.status, 1);
        for (const QByteArray &text : {reported.output, reported.errors.toUtf8(), project.read("out.xml"),
                                       project.read("out.html"), listed.output}) {
            QVERIFY2(!text.contains("canary"), text.constData());
            QVERIFY(text.contains("••••"));
        }
        QCOMPARE(project.run({".", "--env", "dev"}).output, "key canary-77\n");
    }

    void aUrlThatNamesItsRequestHoldsNoSecret_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("sent") << "GET HOST/a?page=2&api_key=canary-78\n"_ba;
        QTest::newRow("not sent") << "GET {{nobody}}/a?token=canary%2F78\n"_ba;
        QTest::newRow("skipped") << "# @disabled\nGET HOST/canary-77?token=canary-78\n"_ba;
    }
    void aUrlThatNamesItsRequestHoldsNoSecret()
    {
        QFETCH(QByteArray, text);
        const test::FileProject project;
        project.write(".env", "KEY=canary-77\n");
        project.write("a.http", text);
        const test::ProgramResult run = project.run({".", "--json", "--junit", "out.xml"});
        for (const QByteArray &shown :
             {run.output, run.errors.toUtf8(), project.read("out.xml"), project.list({"."}).output})
            QVERIFY2(!shown.contains("canary") && shown.contains("••••"), shown.constData());
    }

    void progressHasNoControlCodes()
    {
        const test::FileProject project("200 body:\"\x1b[2J\"");
        project.write("a\x1b.http", "### Title \x1b[31m\n# @expect body == x\nGET HOST/a\n");
        const test::ProgramResult result = project.run({"."});
        QCOMPARE(result.status, 1);
        QVERIFY2(!result.errors.contains(u'\x1b'), qPrintable(result.errors));
    }

    void badUsageSendsNothing_data()
    {
        QTest::addColumn<QString>("message");
        const auto row = [](const char *arguments, const char *message) {
            QTest::newRow(arguments) << message;
        };
        row("--json", "Name a .http file or a folder");
        row("a.http|missing.http", "missing.http");
        row("empty", "No requests found in empty");
        row("a.http|--name|Raed", "no request is named \"Raed\"; did you mean Read?");
        row("a.http|--env|dve", "there is no environment \"dve\"; did you mean dev?");
        row("a.http|--env=", "--env: the environment needs a name");
        row("a.http|--var|host", "--var number 1 needs a name and an equals sign");
        row("a.http|--jobs|0", "--jobs needs a whole number");
        row("a.http|--retry|fixed delay=5", "--retry, column 13: delay needs a unit");
        row("a.http|--file-root|missing", "--file-root: \"missing\" is not a folder");
        row("a.http|--junit|missing/out.xml", "--junit: cannot write ");
        row("a.http|--html|empty", "--html: cannot write ");
        row("--junit|a.http|.", "a report would replace the requests in a.http");
        row("a.http|--junit|out|--html|out", "each report needs a file of its own");
    }
    void badUsageSendsNothing()
    {
        QFETCH(QString, message);
        const test::FileProject project;
        project.write("a.http", "### Read\nGET HOST/a\n");
        project.write("http-client.env.json", "{\"dev\": {}}");
        project.write("empty/notes.http", "# Nothing yet\n");

        const test::ProgramResult result =
            project.run(QString::fromLatin1(QTest::currentDataTag()).split(u'|'));
        QVERIFY2(result.errors.contains(message), qPrintable(result.errors));
        QCOMPARE(result.status, 2);
        QCOMPARE(result.output, "");
        QCOMPARE(project.server.count(), 0);
    }

    void theExampleWorkspacePasses_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("as it is") << QStringList();
        QTest::newRow("side by side, in an environment") << QStringList{"--jobs", "5", "--env", "staging"};
    }
    void theExampleWorkspacePasses()
    {
        QFETCH(QStringList, options);
        const test::ProgramResult result =
            test::Program(QStringList{"run", REDIAL_SOURCE_DIR "/examples/workspace", "--json"} + options)
                .finish();
        QVERIFY2(result.status == 0 && !result.errors.contains("warning"), qPrintable(result.errors));
        QCOMPARE(result.json().value("totals")["succeeded"], 15);
        QCOMPARE(result.json().value("totals")["recovered"], 6);
    }
};

REDIAL_TEST(CliRunTest)

} // namespace redial

#include "cli_run_test.moc"
