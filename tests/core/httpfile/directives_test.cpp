#include "core/checks/check.h"
#include "tests/core/httpfile/described.h"
#include "tests/support/suite.h"

namespace redial {

class DirectivesTest : public QObject
{
    Q_OBJECT

    static FileRequest requestUnder(const QByteArray &lines)
    {
        return HttpFile::parse(lines + "\nGET /").requests.at(0);
    }

private slots:
    void readsSettings()
    {
        const FileRequest request = requestUnder("# @retry fixed attempts=2\n// @auth bearer "
                                                 "token={{t}}\n#@noRedirect\n# @INSECURE\n# @no-cookie-jar\n"
                                                 "# @cacert \"my ca.pem\"\n# @cert c.pem\n# @key k.pem\n# "
                                                 "@key-password p w\n# @no-proxy\n# @lab 503,200");
        const Settings expected{"fixed attempts=2",
                                AuthSpec{AuthKind::Bearer, {{"token", "{{t}}"}}},
                                false,
                                false,
                                false,
                                "my ca.pem",
                                "c.pem",
                                "k.pem",
                                "p w",
                                "none",
                                "503,200"};
        QCOMPARE(request.settings, expected);
        QCOMPARE(request.directiveLines.value("auth"), 2);
        QVERIFY(request.warnings.isEmpty());
    }

    void turnsASwitchBackOn()
    {
        QCOMPARE(requestUnder("# @redirect\n# @verify-tls\n# @cookie-jar").settings,
                 Settings({.followRedirects = true, .verifyTls = true, .useCookies = true}));
        QCOMPARE(requestUnder("# @insecure false").settings, Settings{.verifyTls = true});
    }

    void readsOthersDirectives()
    {
        using namespace std::chrono_literals;
        const FileRequest request = requestUnder(
            "# @name a b\n# @prompt code Your code\n# @ref x\n# @forceRef y\n# @disabled\n# @timeout 2 m");
        QCOMPARE(request.name, "a b");
        QCOMPARE(request.prompts.at(0).name, "code");
        QCOMPARE(request.prompts.at(0).description, "Your code");
        QCOMPARE(request.references, QStringList({"x", "y"}));
        QVERIFY(request.isDisabled);
        QVERIFY(request.timeout == 2min);
        QVERIFY(requestUnder("# @timeout 250ms").timeout == 250ms);
    }

    void checksMayFollowTheBody()
    {
        const FileRequest request =
            HttpFile::parse("# @until a\n# @off expect b\nPUT /\n\nx\n\n# @capture c = $.d").requests.at(0);
        QCOMPARE(test::described(request), "PUT /|=x");
        QCOMPARE(request.checks.size(), 2);
        QCOMPARE(request.checks[0].value, CheckLine({CheckLine::Kind::Until, "a"}));
        QCOMPARE(request.checks[1].value, CheckLine({CheckLine::Kind::Capture, "c = $.d"}));
        QCOMPARE(request.checks[1].line, 7);
    }

    void readsWhatIsTheFiles()
    {
        const HttpFile file =
            HttpFile::parse("@a = 1 = 2\n# @default retry slow\n# @default insecure\n# @import b.http\n"
                            "# @default header If-Match: \"x\"\n# @default off header B: 2\n"
                            "###\n@c:=\n# @policy slow = fixed delay=9s\nGET /");
        QCOMPARE(file.defaults, Defaults({{.retry = "slow", .verifyTls = false},
                                          {{"If-Match", "\"x\""}, {"B", "2", false}},
                                          {{"slow", "fixed delay=9s"}}}));
        QCOMPARE(file.variables.at(0).value, Field({"a", "1 = 2"}));
        QCOMPARE(file.variables.at(1).value, Field({"c", ""}));
        QCOMPARE(file.imports.at(0).value, "b.http");
        QCOMPARE(file.requests.at(0).settings, Settings());
        QVERIFY(!file.problem);
    }

    void aDefaultThatCannotBeReadStopsTheFile()
    {
        for (const char *line :
             {"# @default auth magic", "# @default header A", "# @policy a", "# @default expect a"})
            QVERIFY2(HttpFile::parse(line).problem, line);
        QVERIFY(HttpFile::parse("# @default retyr a")
                    .problem.value_or(LineNote())
                    .message.endsWith("mean retry?"));
    }

    void translatesAssertions_data()
    {
        QTest::addColumn<QString>("check");
        QTest::newRow("status == 200") << "status == 200";
        QTest::newRow("status startsWith 20") << "status matches ^\\Q20\\E";
        QTest::newRow("status isNumber") << "status exists";
        QTest::newRow("duration < 300") << "duration < 300ms";
        QTest::newRow("header content-type includes json") << "header content-type contains json";
        QTest::newRow("header etag exists") << "header etag exists";
        QTest::newRow("body endsWith a.b") << "body matches \\Qa.b\\E\\z";
        QTest::newRow("body a.b[0].c-d.1 equals x y") << "$.a.b[0]['c-d'][1] == x y";
        QTest::newRow("body ok isFalse") << "$.ok == false";
        QTest::newRow("body id isNumber") << "$.id >= -1e308";
        QTest::newRow("body id isString") << "$.id >= \"\"";
    }

    void translatesAssertions()
    {
        QFETCH(QString, check);
        const FileRequest request =
            HttpFile::parse("GET /\n?? " + QByteArray(QTest::currentDataTag())).requests.at(0);
        QCOMPARE(request.checks.at(0).value.text, check);
        QVERIFY(Check::parse(check, Check::Kind::Expect));
        QVERIFY(request.warnings.isEmpty() && request.body.isEmpty());
    }

    void anAssertionWithNoTranslationCannotPass()
    {
        for (const char *assertion :
             {"js a == 1", "xpath /a == 1", "body sha256 x", "header a isFalse", "body a isArray"}) {
            const FileRequest request =
                HttpFile::parse("GET /\n\n?? " + QByteArray(assertion)).requests.at(0);
            QCOMPARE(request.warnings.size(), 1);
            QVERIFY2(!Check::parse(request.checks.at(0).value.text, Check::Kind::Expect), assertion);
        }
    }
};

REDIAL_TEST(DirectivesTest)

} // namespace redial

#include "directives_test.moc"
