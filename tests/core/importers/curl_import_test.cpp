#include "tests/core/cli/program.h"
#include "tests/core/importers/imported.h"
#include "tests/support/suite.h"

namespace redial {

class CurlImportTest : public QObject
{
    Q_OBJECT

    static QByteArray described(const ReceivedRequest &request)
    {
        QByteArray text = request.method + ' ' + request.target + '\n';
        for (const char *name : {"X-A", "Authorization", "Content-Type", "Cookie", "Referer", "Range"})
            text += request.headers.value(name).value_or("-") + '\n';
        return text + request.body.toPercentEncoding();
    }

private slots:
    void sendsWhatCurlSends_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("plain") << "curl HOST/a?b=1";
        QTest::newRow("joined") << "curl -sSXPUT -dq=1 -HX-A:1 HOST/p";
        QTest::newRow("abbreviated") << "curl --data-bin 'a b' --heade 'X-A: 1' --user-a me HOST";
        QTest::newRow("json as a form") << "curl HOST -d '{\"a\": \"b c\", \"é\": 1}'";
        QTest::newRow("ansi-c") << "curl HOST --data-raw $'a\\nb\\'c\\x41\\101\\r\\n### x\\n'";
        QTest::newRow("bytes") << "curl HOST --data-binary $'\\xff\\x01'";
        QTest::newRow("several data")
            << "curl HOST -d a=1 --data-urlencode 'b=x y&z' --data-urlencode '=q?' -d 'c=%2 +'";
        QTest::newRow("get") << "curl -G HOST/s?x=1 -d a=1 --data-urlencode 'q=red fox'";
        QTest::newRow("json") << "curl --json '{\"a\":' --json '1}' HOST";
        QTest::newRow("basic") << "curl -u 'u:pé:x' HOST";
        QTest::newRow("bearer") << "curl --oauth2-bearer t0ken-abc HOST";
        QTest::newRow("cookies") << "curl -b 'a=1; b=2' -e http://r.example/ -r 5- HOST";
        QTest::newRow("quotes") << "curl HOST -H \"X-A: \\\"q\\\" \\$5 \\\\ '\" -d \"a\"'b'\\ c";
        QTest::newRow("continued") << "curl \\\n"
                                      "  -X PATCH \\\n"
                                      "  HOST/a \\\n"
                                      "  -d \"a\\\n"
                                      "b\"";
        QTest::newRow("here document") << "curl HOST --data-binary @- <<'E'\n"
                                          "# one\n"
                                          "$two\n"
                                          "E\n";
        QTest::newRow("braces") << "curl HOST -H 'X-A: {{a}}' -H 'Content-Type: text/plain' -d 'Hi {{name}} "
                                   "{{$processEnv HOME}}'";
        QTest::newRow("braces in a side file") << "curl HOST -H 'Content-Type: text/plain' -d '# {{name}}'";
        QTest::newRow("password in a body")
            << "curl HOST?api_key=k%2Fey123 -H 'Content-Type: application/json' -d '{\"password\": "
               "\"a\\\"b\\\\c\"}'";
        QTest::newRow("password in a form") << "curl HOST -d 'user=a&password=p%26q'";
        QTest::newRow("empty body") << "curl -d '' HOST";
        QTest::newRow("empty header") << "curl -H 'X-A;' HOST";
        QTest::newRow("globoff") << "curl -g 'HOST/?f=1,2'";
        QTest::newRow("pipeline") << "true && curl -s HOST/a 2>&1 | cat > /dev/null";
        QTest::newRow("login in a variable") << "L=ann:pw; curl -u $L HOST";
        QTest::newRow("encoded variable") << "M=\"a/b&c\"; curl HOST -d x=%7e --data-urlencode \"m=$M\"";
        QTest::newRow("default value") << "curl \"HOST/${P:-v1}\"";
        QTest::newRow("encoded name") << "curl HOST -d 'u%5Bpassword%5D=p%26+q'";
        QTest::newRow("head") << "curl -I HOST";
    }
    void sendsWhatCurlSends()
    {
        QFETCH(QString, command);
        test::Imported imported(command.toUtf8());
        QCOMPARE(imported.items.size(), 1);
        const test::RecordingServer witness;
        QCOMPARE(test::Program({"-c", command.replace("HOST", witness.url({}))}, "/bin/bash").finish().status,
                 0);
        QCOMPARE(described(imported.received()), described(witness.request(0)));
    }

    void readsOtherSpellings_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("body");
        QTest::newRow("cmd doubling") << "curl \"HOST\" --data \"{\"\"k\"\":1}\""
                                      << "{\"k\":1}";
        QTest::newRow("cmd carets") << "curl ^\"HOST^\" ^\r\n"
                                       "  -H ^\"X-A: 1^\" ^\r\n"
                                       "  --data-raw ^\"^{^\\^\"k^\\^\":^\n"
                                       "\n"
                                       "^\\^\"5^%^ ^&^\\^\"^}^\""
                                    << "{\"k\":\n"
                                       "\"5% &\"}";
        QTest::newRow("older cmd") << "curl \"HOST\" ^\n"
                                      " --data-raw \"^{^\\^\"k^\\^\":1^}\""
                                   << "{\"k\":1}";
        QTest::newRow("bom, crlf, prompt") << "﻿$ curl HOST \\  \r\n"
                                              "  -d a=1\r\n"
                                           << "a=1";
        QTest::newRow("blank lines") << "curl HOST \\\n"
                                        "\n"
                                        "  -d a=1\n"
                                        "\n"
                                     << "a=1";
        QTest::newRow("powershell") << "curl.exe HOST `\n"
                                       " -d 'a=1'"
                                    << "a=1";
        QTest::newRow("surrogates") << "curl HOST --data-raw $'\\ud83d\\ude00\\u00e9'"
                                    << "😀é";
        QTest::newRow("assigned") << "A=one\n"
                                     "export B=\"$A two\"\n"
                                     "curl HOST -H \"Content-Type: text/plain\" -d \"${B}!\""
                                  << "one two!";
    }
    void readsOtherSpellings()
    {
        QFETCH(QString, command);
        QFETCH(QString, body);
        test::Imported imported(command.toUtf8());
        QCOMPARE(imported.items.size(), 1);
        QCOMPARE(QString::fromUtf8(imported.received().body), body);
        QCOMPARE(imported.notes(), "");
    }

    void writesAndReports_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("note");
        QTest::newRow("retry") << "curl --retry 5 --retry-delay 2 --retry-max-time 30 -m 1.5 HOST"
                               << "# @retry curl retries=5 delay=2s factor=1 for=30s timeout=1.5s\n"
                               << "";
        QTest::newRow("all errors") << "curl --retry 1 --retry-all-errors HOST"
                                    << "reset,truncated,refused"
                                    << "";
        QTest::newRow("no redirect") << "curl HOST"
                                     << "# @no-redirect"
                                     << "";
        QTest::newRow("tls") << "curl -k --cacert ca.pem -E c.pem:sesame1 HOST"
                             << "# @key-password {{key_password}}"
                             << "line 1: the file ca.pem was not copied";
        QTest::newRow("proxy") << "curl -x p.example:3128 -U ann:s3cr3t HOST"
                               << "# @proxy http://ann:{{password}}@p.example:3128"
                               << "";
        QTest::newRow("variable") << "curl -H \"Authorization: Bearer $TOKEN\" \"$BASE/a\""
                                  << "GET {{BASE}}/a\n"
                                     "Authorization: Bearer {{TOKEN}}"
                                  << "";
        QTest::newRow("unknown flag") << "\n"
                                         "curl --frobnicate 7 HOST/a"
                                      << "GET HOST/a"
                                      << "line 2: --frobnicate is unknown";
        QTest::newRow("no counterpart") << "curl --resolve a:1:b HOST"
                                        << "GET HOST"
                                        << "--resolve has no counterpart";
        QTest::newRow("standard input") << "echo x | curl -d @- HOST"
                                        << "{{stdin}}"
                                        << "standard input cannot be carried over";
        QTest::newRow("substitution") << "T=$(curl HOST/t)\n"
                                         "curl HOST/`touch x`"
                                      << "GET HOST/t"
                                      << "was not run";
        QTest::newRow("unquoted query") << "curl HOST/?a=1&b=2"
                                        << "GET HOST/?a=1&b=2"
                                        << "";
        QTest::newRow("parts") << "curl -F a=1 -F 'b=\"x;y\"' -F 'f=@p.png;type=image/png' HOST"
                               << "< ./p.png"
                               << "lost its type=image/png";
        QTest::newRow("upload") << "curl -T d/f.txt HOST"
                                << "PUT HOST/f.txt"
                                << "";
        QTest::newRow("next") << "curl -d a HOST/1 --next HOST/2"
                              << "GET HOST/2"
                              << "";
        QTest::newRow("set again") << "U=HOST/1; curl $U; U=HOST/2; curl $U"
                                   << "GET {{U_2}}"
                                   << "";
        QTest::newRow("placeholder") << "curl HOST/<id>/posts"
                                     << "GET HOST/{{id}}/posts"
                                     << "give <id> its value";
        QTest::newRow("digest in a variable") << "curl --digest -u $L HOST"
                                              << "Digest {{L}}"
                                              << "the variable password";
        QTest::newRow("no scheme") << "curl example.com"
                                   << "GET http://example.com"
                                   << "";
        QTest::newRow("aws") << "curl --aws-sigv4 aws:amz:eu-west-1:s3 -u id:s3cr3t HOST"
                             << "secret-key={{secret_key}} region=eu-west-1 service=s3"
                             << "";
    }
    void writesAndReports()
    {
        QFETCH(QString, command);
        QFETCH(QString, written);
        QFETCH(QString, note);
        const test::Imported imported(command.toUtf8());
        VERIFY_HAS(imported.text(), written);
        VERIFY_HAS(imported.notes(), note);
    }

    void credentialsGoToThePrivateFile()
    {
        const test::Imported imported(
            "curl 'http://ann:canary-1@h.example/?access_token=canary-2' -H 'X-Api-Key: "
            "canary-3' -b s=canary-4 -F password=canary-5\n"
            "curl h.example -H 'Authorization: Bearer canary-6'\n"
            "curl -u canary-7: h.example\n"
            "TOKEN=canary-8");
        QCOMPARE(imported.items.size(), 3);
        QVERIFY2(!imported.text().contains("canary"), qPrintable(imported.text()));
        QCOMPARE(imported.privateFile().count("canary"), 8);
        QVERIFY(!imported.tree.bytesOf("api/http-client.env.json").contains("canary"));
        QVERIFY(!(QFile::permissions(imported.tree.filePath("api/http-client.private.env.json"))
                  & QFile::ReadOther));
    }

    void noShapeOfCredentialIsShared_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("encoded name") << "curl h.example -d 'user%5Bpassword%5D=canary'";
        QTest::newRow("multipart")
            << "curl h.example -H 'Content-Type: multipart/form-data; boundary=b' --data-raw "
               "$'--b\\r\\nContent-Disposition: form-data; "
               "name=\"password\"\\r\\n\\r\\ncanary\\r\\n--b--\\r\\n'";
        QTest::newRow("type in capitals")
            << "curl h.example -H 'Content-Type: APPLICATION/X-WWW-FORM-URLENCODED' "
               "-d 'a=%7e b&password=canary'";
        QTest::newRow("JSON in a part") << "curl h.example -F 'a={\"botToken\": \"canary\"}'";
        QTest::newRow("XML")
            << "curl h.example -H 'Content-Type: text/xml' -d '<a><Password>canary</Password></a>'";
        QTest::newRow("indirect") << "A=canary; B=\"x-$A\"; curl h.example -H \"X-Api-Key: y-$B\"";
        QTest::newRow("URL in a variable") << "U=https://ann:canary@h.example; curl $U";
        QTest::newRow("long code") << "curl 'h.example?code=canary-0123456789abcdef'";
        QTest::newRow("long key") << "curl 'h.example?key=canary-0123456789abcdef'";
    }
    void noShapeOfCredentialIsShared()
    {
        QFETCH(QString, script);
        const test::Imported imported(script.toUtf8());
        QVERIFY(imported.privateFile().contains("canary"));
        for (const QFileInfo &file : QDir(imported.summary.folder).entryInfoList(QDir::Files))
            QVERIFY(file.fileName() == PrivateEnvironmentsFile
                    || !test::bytesOfFile(file.filePath()).contains("canary"));
    }

    void namesTheLineOfABrokenScript()
    {
        VERIFY_HAS(test::Imported("curl a –d b").error, "line 1: it has the typographic –");
        QCOMPARE(test::Imported("curl a\ncurl 'b\n").error, "line 2: the quote ' is never closed");
        VERIFY_HAS(test::Imported("curl " + QByteArray("$(").repeated(100'000)).error,
                   "nested more than 32 deep");
    }
};

REDIAL_TEST(CurlImportTest)

} // namespace redial

#include "curl_import_test.moc"
