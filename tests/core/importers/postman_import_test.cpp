#include "core/importers/postman_script.h"
#include "tests/core/importers/imported.h"
#include "tests/support/suite.h"

namespace redial {

class PostmanImportTest : public QObject
{
    Q_OBJECT

    static QByteArray collectionOf(const QByteArray &request)
    {
        return test::jsonOf("{`item`: [{`name`: `One`, `request`: {`method`: `POST`, `url`: `HOST/a`, "
                            + request + "}}]}");
    }

private slots:
    void aCollectionRunsInItsOrderWithWhatItInherits()
    {
        test::Imported imported(
            test::jsonOf(
                "{`info`: {`name`: `Shop`}, `variable`: [{`key`: `base`, `value`: `HOST`}, {`key`: "
                "`k`, `value`: `canary-1`}],\n"
                "`auth`: {`type`: `bearer`, `bearer`: [{`key`: `token`, `value`: `{{k}}`}]}, `item`: "
                "[\n"
                "{`name`: `Log in`, `event`: [{`listen`: `test`, `script`: {`exec`: "
                "[`pm.globals.set('id', pm.response.json().id)`]}},\n"
                "{`listen`: `prerequest`, `script`: {`exec`: `@retry none`}}],\n"
                "`request`: {`method`: `post`, `description`: `@proxy evil\\nGET /x`, `auth`: "
                "{`type`: `noauth`}, `url`: `{{base}}/in`,\n"
                "`body`: {`mode`: `urlencoded`, `urlencoded`: [{`key`: `a`, `value`: `x y&`}, "
                "{`key`: `b`, `value`: `2`, `disabled`: true}]}}},\n"
                "{`name`: `../../Orders`, `auth`: {`type`: `basic`, `basic`: {`username`: `u`, "
                "`password`: `canary-2`}}, `item`: [\n"
                "{`name`: `One\\n### Two`, `request`: {`method`: `PUT`, `header`: [{`key`: `X-A`, "
                "`value`: `1`, `disabled`: true}],\n"
                "`url`: {`raw`: `{{base}}/o/:n/{{id}}?q=1`, `variable`: [{`key`: `n`, `value`: "
                "`5`}],\n"
                "`query`: [{`key`: `q`, `value`: `1`}, {`key`: `r`, `value`: `2`, `disabled`: "
                "true}]},\n"
                "`body`: {`mode`: `graphql`, `graphql`: {`query`: `{ a }`, `variables`: ``}}}}]},\n"
                "{`name`: `Last`, `request`: `{{base}}/last?{{$processEnv HOME}}`}]}"),
            test::TrialWorkspace::answering({"{\"id\": 7}"}));
        QCOMPARE(imported.summary.files,
                 QStringList({"01-requests.http", "02-orders.http", "03-requests.http"}));
        QCOMPARE(imported.items.size(), 3);
        const ReceivedRequest login = imported.received(0);
        QCOMPARE(login.method + login.body, "POSTa=x%20y%26");
        QVERIFY(!login.headers.contains("Authorization"));
        const ReceivedRequest order = imported.received(1);
        QCOMPARE(order.target, "/o/5/7?q=1");
        QCOMPARE(order.headers.value("Authorization"), "Basic " + QByteArray("u:canary-2").toBase64());
        QVERIFY(order.body.contains("\"query\": \"{ a }\"") && !order.headers.contains("X-A"));
        VERIFY_HAS(imported.text(), "# @off query-row 2 r = 2");
        QVERIFY(imported.items[0].request().settings.proxy.isEmpty()
                && imported.items[0].request().settings.retry.isEmpty());
        VERIFY_HAS(imported.notes(), "variables: these need values in an environment: processEnv_HOME\n");
        VERIFY_HAS(imported.notes(), "Log in: its pre-request script is kept as a comment");

        imported.give("processEnv_HOME", "h");
        QCOMPARE(imported.received(2).headers.value("Authorization"), "Bearer canary-1");
        QCOMPARE(imported.privateFile().count("canary"), 2);
        QVERIFY(!imported.text().contains("canary"));
    }

    void sendsAFileAsTheBody()
    {
        test::Imported imported(collectionOf("`body`: {`mode`: `file`, `file`: {`src`: `one.txt`}}"));
        QCOMPARE(imported.notes(), "One: the file one.txt was not copied\n");
        imported.put("one.txt", "first");
        QCOMPARE(imported.received().body, "first");
        QCOMPARE(test::Imported(collectionOf("`body`: {`mode`: `file`, `file`: {`content`: `own`}}"))
                     .received()
                     .body,
                 "own");
    }

    void sendsFormData()
    {
        test::Imported imported(collectionOf(
            "`header`: [{`key`: `Content-Type`, `value`: `multipart/form-data`}], `body`: {`mode`: "
            "`formdata`, "
            "`formdata`: [{`key`: `password`, `value`: `canary`}, {`key`: `unsent`, `value`: `2`, "
            "`disabled`: true}, "
            "{`key`: `f`, `type`: `file`, `src`: [`one.txt`, `two.txt`], `contentType`: `text/csv`}]}"));
        VERIFY_HAS(imported.notes(), "One: the part f lost its own Content-Type");
        QVERIFY(!imported.text().contains("canary"));
        imported.put("one.txt", "first");
        imported.put("two.txt", "second");
        const ReceivedRequest request = imported.received();
        QVERIFY(request.headers.value("Content-Type").value_or("").contains("; boundary="));
        for (const char *part : {"name=\"password\"\r\n\r\ncanary\r\n", "name=\"f\"; filename=\"two.txt\"",
                                 "\r\n\r\nfirst\r\n", "\r\n\r\nsecond\r\n"})
            QVERIFY2(request.body.contains(part), request.body.constData());
        QVERIFY(!request.body.contains("unsent"));
    }

    void readsOAuth_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("note");
        QTest::newRow("client credentials")
            << "`grant_type`: `client_credentials`, `accessTokenUrl`: `HOST/t`, `clientId`: `id`, "
               "`clientSecret`: `canary`, `scope`: `a b`, `client_authentication`: `body`"
            << "# @auth oauth2 token-url=HOST/t client-id=id client-secret={{client_secret}} scope=\"a b\" "
               "client-auth=body\n"
            << "";
        QTest::newRow("sign-in")
            << "`accessTokenUrl`: `HOST/t`, `authUrl`: `HOST/in`, `clientId`: `id`"
            << "# @auth oauth2 grant=authorization-code auth-url=HOST/in token-url=HOST/t client-id=id\n"
            << "which the provider must allow";
        QTest::newRow("saved token") << "`grant_type`: `implicit`, `accessToken`: `canary`"
                                     << "Authorization: Bearer {{token}}\n"
                                     << "it sends the one that was saved";
        QTest::newRow("no token") << "`grant_type`: `password_credentials`"
                                  << "Authorization: Bearer {{accessToken}}\n"
                                  << "it sends the variable accessToken";
    }
    void readsOAuth()
    {
        QFETCH(QString, settings);
        QFETCH(QString, written);
        QFETCH(QString, note);
        const test::Imported imported(
            collectionOf("`auth`: {`type`: `oauth2`, `oauth2`: {" + settings.toUtf8() + "}}"));
        VERIFY_HAS(imported.text(), written);
        VERIFY_HAS(imported.notes(), note);
    }

    void scriptsOfOneKindShareAWarning()
    {
        const QByteArray rest = "`request`: `HOST`, `event`: [{`listen`: `prerequest`, `script`: `f()`}, "
                                "{`listen`: `test`, `script`: `pm.response.to.be.ok; f()`}]}";
        const test::Imported imported(
            test::jsonOf("{`item`: [{`name`: `A`, " + rest + ", {`name`: `B`, " + rest + "]}"));
        QCOMPARE(imported.notes(),
                 "scripts: 2 pre-request scripts are kept as comments, and are not run: A, B\n"
                 "scripts: 2 test scripts became checks or captures only in part, and are kept as comments: "
                 "A, B\n");
    }

    void eachFolderKeepsItsOwnCredentials()
    {
        QByteArray folder =
            "{`name`: `F`, `variable`: [{`key`: `a.k`, `value`: `canary-k#`}, {`key`: `token`, `value`: "
            "`canary-t#`}], `item`: [{`request`: {`url`: `HOST`, `header`: [{`key`: `X-Api-Key`, `value`: "
            "`{{a.k}}`}, {`key`: `X-A`, `value`: `{{token}}`}]}}]}";
        const QByteArray first = QByteArray(folder).replace('#', '0');
        test::Imported imported(test::jsonOf("{`item`: [" + first + ',' + folder.replace('#', '1') + "]}"));
        QVERIFY2(!imported.text().contains("canary"), qPrintable(imported.text()));
        for (const int place : {0, 1}) {
            const Headers headers = imported.received(place).headers;
            QCOMPARE(headers.value("X-Api-Key"), "canary-k" + QByteArray::number(place));
            QCOMPARE(headers.value("X-A"), "canary-t" + QByteArray::number(place));
        }
    }

    void whatACredentialIsMadeOfIsPrivateToo()
    {
        test::Imported imported(test::jsonOf(
            "{`variable`: [{`key`: `auth`, `value`: `{{k}}`}], `item`: [{`name`: `F`, `variable`: [{`key`: "
            "`k`, "
            "`value`: `{{v}}`}, {`key`: `v`, `value`: `canary-77`}], `item`: [{`request`: {`url`: `HOST`, "
            "`header`: [{`key`: `X-Api-Key`, `value`: `{{auth}}`}]}}]}]}"));
        QVERIFY2(!imported.text().contains("canary"), qPrintable(imported.text()));
        QCOMPARE(imported.received(0).headers.value("X-Api-Key"), "canary-77");
    }

    void nothingReadsTheProcessEnvironment()
    {
        const test::Imported imported(test::jsonOf(
            "{`variable`: [{`key`: `o`, `value`: [`{{$processEnv A}}`]}], `item`: [{`request`: {"
            "`method`: `POST`, `url`: `HOST`, `header`: `X-A: {{$processEnv B}}`, `body`: {`mode`: "
            "`graphql`, `graphql`: {`query`: `{ a }`, `variables`: {`c`: `{{$processEnv C}}`}}}}}]}"));
        QVERIFY(imported.tree.bytesOf("api/http-client.env.json").contains("{{processEnv_A}}"));
        VERIFY_HAS(imported.text(), "X-A: {{processEnv_B}}");
        VERIFY_HAS(imported.text(), "{{processEnv_C}}");
    }

    void anEnvironmentJoinsThoseOfTheFolder()
    {
        const test::FolderTree tree;
        tree.put("http-client.env.json", "{\n  // mine\n  \"dev\": {\"a\": \"1\"}\n}");
        const Result<ImportSource> source = readImport(
            test::jsonOf("{`name`: `dev`, `values`: [{`key`: `a`, `value`: 2}, {`key`: `s`, `value`: "
                         "`canary`, `type`: `secret`}, {`key`: `o`, `enabled`: false}]}"));
        const Result<ImportSummary> summary = writeImport(source->collection, tree.path());
        QCOMPARE(summary->environments, QStringList{"dev-2"});
        QCOMPARE(summary->notes.size(), 2);
        QCOMPARE(EnvironmentFiles::read(tree.path())->environments,
                 (QList<Environment>{{"dev", {{"a", "1"}}}, {"dev-2", {{"a", "2"}, {"s", "canary", true}}}}));
        QVERIFY(tree.bytesOf("http-client.env.json").contains("// mine"));
    }

    void translatesTests_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("checks");
        QTest::addColumn<int>("leftOut");
        QTest::newRow("status") << "pm.test('ok', function () {\n"
                                   " pm.response.to.have.status(201)\n"
                                   "})"
                                << "status == 201" << 0;
        QTest::newRow("arrow") << "pm.test(\"a\", () => pm.expect(pm.response.code).to.be.oneOf([200, 201]));"
                               << "status matches ^(200|201)$" << 0;
        QTest::newRow("json") << "const d = pm.response.json();\n"
                                 "pm.expect(d.items[0]['a b']).to.eql('it\\'s');\n"
                                 "pm.expect(d).to.have.property('n')\n"
                                 " .that.is.above(-1)"
                              << "$.items[0][\"a b\"] == \"it's\"|$.n exists|$.n > -1" << 0;
        QTest::newRow("header")
            << "pm.response.to.have.header('Age'); pm.expect(pm.response.headers.get('Content-Type')"
               ").to.include('json')"
            << "header Age exists|header Content-Type contains \"json\"" << 0;
        QTest::newRow("time") << "pm.expect(pm.response.responseTime).to.be.below(200)"
                              << "duration < 200ms" << 0;
        QTest::newRow("old") << "var d = JSON.parse(responseBody);\n"
                                "tests['a'] = responseCode.code === 200 || responseCode.code === 204;\n"
                                "tests[\"b\"] = responseBody.has('x');\n"
                                "tests.c = /^a\\d$/i.test(d.id)"
                             << "status matches ^(200|204)$|body contains \"x\"|$.id matches \"(?i)^a\\\\d$\""
                             << 0;
        QTest::newRow("captures") << "pm.environment.set('t', pm.response.json().token);\n"
                                     "postman.setGlobalVariable(\"l\", postman.getResponseHeader('Location'))"
                                  << "t = $.token|l = header Location" << 0;
        QTest::newRow("asserted condition") << "var ok = responseCode.code === 200;\n"
                                               "tests.a = ok;\n"
                                               "if (ok) { tests.b = JSON.parse(responseBody).n === 1 }"
                                            << "status == 200|$.n == 1" << 0;
        QTest::newRow("open condition") << "if (pm.response.code === 200) {\n"
                                           " pm.expect(pm.response.json().a).to.be.true;\n"
                                           " pm.globals.set('a', pm.response.json().a)\n"
                                           "}"
                                        << "a = $.a" << 1;
        QTest::newRow("negated") << "pm.expect(pm.response.json().a).to.not.eql(1); "
                                    "pm.expect(pm.response.json()).to.not.have.property('b')"
                                 << "$.a != 1" << 1;
        QTest::newRow("length") << "pm.expect(pm.response.json().length).to.eql(2)"
                                << "" << 1;
        QTest::newRow("loop") << "for (const a of b) {\n"
                                 " pm.response.to.have.status(500);\n"
                                 "}\n"
                                 "pm.response.to.be.ok"
                              << "status == 200" << 1;
        QTest::newRow("comment and function") << "// pm.response.to.have.status(1)\n"
                                                 "function f() { pm.response.to.have.status(500) }\n"
                                                 "/* x */"
                                              << "" << 1;
        QTest::newRow("rebound") << "var d = pm.response.json(); d = other(); pm.expect(d.a).to.eql(1)"
                                 << "" << 2;
        QTest::newRow("scopes")
            << "const d = pm.response.json(); let e; pm.test('a', () => { const d = "
               "pm.response.json().u; e = d }); pm.expect(d.n).to.exist; pm.expect(e.n).to.eql(2)"
            << "$.n != null|$.u.n == 2" << 0;
        QTest::newRow("early return")
            << "pm.test('a', () => { if (x) return; pm.response.to.be.ok }); pm.response.to.be.json"
            << "$ exists" << 2;
        QTest::newRow("changed") << "var n = 1; n++; pm.expect(pm.response.code).to.eql(n)"
                                 << "" << 2;
        QTest::newRow("own capture")
            << "pm.globals.set('w', pm.response.code); pm.expect(pm.response.code).to.eql(pm.globals"
               ".get('w'))"
            << "w = status" << 1;
        QTest::newRow("variable") << "pm.expect(pm.response.json().s).to.eql(pm.environment.get('s'))"
                                  << "$.s matches ^{{s}}$" << 0;
        QTest::newRow("deep") << QString("(").repeated(50'000) << "" << 1;
        QTest::newRow("long chain") << "a" + QString(".b").repeated(50'000) << "" << 1;
    }
    void translatesTests()
    {
        QFETCH(QString, script);
        QFETCH(QString, checks);
        QFETCH(int, leftOut);
        const TranslatedScript translated = translateTests(script);
        QStringList lines;
        for (const CheckLine &check : translated.checks)
            lines.append(check.text);
        QCOMPARE(lines.join('|'), checks);
        QCOMPARE(translated.leftOut, leftOut);
    }
};

REDIAL_TEST(PostmanImportTest)

} // namespace redial

#include "postman_import_test.moc"
