#include "core/json/json_text.h"
#include "tests/core/execution/trial_workspace.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

namespace redial::test {

class ValueEscapingTest : public QObject
{
    Q_OBJECT

    /// Its server always answers with this string as `$.v`, which has been captured as `{{v}}`.
    static std::unique_ptr<TrialWorkspace> having(const QString &value)
    {
        const QByteArray quoted = jsonQuoted(value).toUtf8();
        auto trial = std::make_unique<TrialWorkspace>(TrialWorkspace::answering(
            {"{\"v\": " + quoted + ", \"n\": 7, \"around\": " + jsonQuoted(u'<' + value + u'>').toUtf8()
             + ", \"rows\": [{\"k\": " + quoted + "}]}"}));
        trial->send(trial->file("# @capture v = $.v\n# @capture n = $.n\nGET {{url}}\n"));
        return trial;
    }

private slots:
    void inAUrl_data()
    {
        QTest::addColumn<QByteArray>("url");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("result");
        QTest::newRow("typed text") << "http://h/?q=red fox&r=red%20fox&x=100%&y=%20"_ba
                                    << ""
                                    << "http://h/?q=red%20fox&r=red%20fox&x=100%25&y=%20";
        QTest::newRow("value") << "http://h/?q={{v}}&b=1"_ba
                               << "a&b=+ #%20"
                               << "http://h/?q=a%26b%3D%2B%20%23%2520&b=1";
        QTest::newRow("through a file variable") << "http://h/?{{pair}}"_ba
                                                 << "a&b"
                                                 << "http://h/?x=1&q=a%26b";
        QTest::newRow("name") << "http://h/?{{v}}=1"_ba
                              << "a&b"
                              << "http://h/?a%26b=1";
        QTest::newRow("whole query") << "http://h/?{{v}}"_ba
                                     << "a=1&b=2"
                                     << "http://h/?a=1&b=2";
        QTest::newRow("whole URL") << "{{v}}&c={{v}}"_ba
                                   << "http://h/?a"
                                   << "http://h/?a&c=http%3A%2F%2Fh%2F%3Fa";
        QTest::newRow("path") << "http://h/{{v}}/c"_ba
                              << "a/b?x#y"
                              << "http://h/a/b%3Fx%23y/c";
        QTest::newRow("asked for") << "http://h/{{%v}}"_ba
                                   << "a/b"
                                   << "http://h/a%2Fb";
        QTest::newRow("link") << "http://h{{v}}"_ba
                              << "/p?page=2"
                              << "http://h/p?page=2";
        QTest::newRow("subdomain") << "http://{{v}}.h/"_ba
                                   << "a-1"
                                   << "http://a-1.h/";
        QTest::newRow("password") << "http://u:{{v}}@h/"_ba
                                  << "a@b/c"
                                  << "http://h/";
        QTest::newRow("another host") << "http://h{{v}}"_ba
                                      << "@other/"
                                      << "would change the URL's host";
        QTest::newRow("a longer host") << "http://h{{v}}"_ba
                                       << ".other"
                                       << "would change the URL's host";
        QTest::newRow("a shorter host") << "http://{{v}}.h/"_ba
                                        << "other/"
                                        << "would change the URL's host";
        QTest::newRow("out of the path") << "http://h/a/{{v}}"_ba
                                         << "%2E./b"
                                         << "lead out of the URL's path";
    }
    void inAUrl()
    {
        QFETCH(QByteArray, url);
        QFETCH(QString, value);
        QFETCH(QString, result);
        const auto trial = having(value);
        const SharedSource source = trial->file("@pair = x=1&q={{v}}\nGET " + url + '\n');
        if (result.startsWith(u"http"))
            QCOMPARE(trial->prepared(source).request.url.toEncoded(), result.toUtf8());
        else
            VERIFY_HAS(trial->problemOf(source), result);
    }

    void inABody_data()
    {
        QTest::addColumn<QByteArray>("type");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QByteArray>("sent");
        const QByteArray json = "application/json";
        QTest::newRow("JSON string") << json << "{\"a\\\"\": \"{{v}}\", \"b\":{\"n\":{{n}}}}"_ba
                                     << "\"\\\n"
                                     << "{\"a\\\"\": \"\\\"\\\\\\n\", \"b\":{\"n\":7}}"_ba;
        QTest::newRow("JSON value") << json << "{\"a\": {{v}}}"_ba
                                    << "1, \"admin\": true"
                                    << "{\"a\": \"1, \\\"admin\\\": true\"}"_ba;
        QTest::newRow("JSON source") << json << "{ {{member}} }"_ba
                                     << "\""
                                     << "{ \"k\": \"\\\"\" }"_ba;
        QTest::newRow("whole JSON") << json << "{{v}}"_ba
                                    << "{\"a\": 1}"
                                    << "{\"a\": 1}"_ba;
        QTest::newRow("JSON with no type") << ""_ba
                                           << "[\"{{v}}\"]"_ba
                                           << "\""
                                           << "[\"\\\"\"]"_ba;
        QTest::newRow("form") << "application/x-www-form-urlencoded"_ba
                              << "a=é 100%&b=%20\n&c={{v}}"_ba
                              << "&=+\n"
                              << "a=%C3%A9%20100%25&b=%20&c=%26%3D%2B%0A"_ba;
        QTest::newRow("XML") << "text/xml"_ba
                             << "<a>{{v}}<![CDATA[{{v}}]]></a>"_ba
                             << "<&"
                             << "<a>&lt;&amp;<![CDATA[<&]]></a>"_ba;
        QTest::newRow("text") << "text/plain"_ba
                              << "\"{{v}}\" {{#each}} \\{\\{v\\}\\}"_ba
                              << "\"{{n}}"
                              << "\"\"{{n}}\" {{#each}} {{v}}"_ba;
        QTest::newRow("multipart")
            << "multipart/form-data; boundary=b"_ba
            << "--b\nContent-Disposition: form-data; name=\"{{v}}\"\n\n{{v}}\n--b\nContent-Type: application/json\n\n[\"{{v}}\"]\n--b--"_ba
            << "\"\n"
            << "--b\r\nContent-Disposition: form-data; name=\"%22%0A\"\r\n\r\n\"\n\r\n--b\r\nContent-Type: application/json\r\n\r\n[\"\\\"\\n\"]\r\n--b--"_ba;
    }
    void inABody()
    {
        QFETCH(QByteArray, type);
        QFETCH(QByteArray, body);
        QFETCH(QString, value);
        const QByteArray header = type.isEmpty() ? type : "Content-Type: " + type + '\n';
        const ReceivedRequest got =
            having(value)->sent("@member = \"k\": \"{{v}}\"\nPOST {{url}}\n" + header + '\n' + body + '\n');
        QTEST(got.body.trimmed(), "sent");
        QCOMPARE(got.headers.value("Content-Type").value_or(""), type.isEmpty() ? UntypedPost : type);
    }

    void refusesWhatAValueMayNotDo_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("header") << "GET {{url}}\nA: {{v}}\n"_ba
                                << "a.http:2: The value of the header A has a line break";
        QTest::newRow("header's name") << "GET {{url}}\n{{v}}: 1\n"_ba
                                       << "a.http:2: {{v}} does not give a header's name";
        QTest::newRow("auth") << "# @auth bearer token={{v}}\nGET {{url}}\n"_ba
                              << "a.http:1: ";
        QTest::newRow("file") << "@f = ./{{n}}\nPOST {{url}}\n\n< {{f}}\n"_ba
                              << "a.http:4: {{n}} came from a server, so it cannot choose a file";
        QTest::newRow("certificate") << "# @cacert {{%n}}\nGET {{url}}\n"_ba
                                     << "cannot choose a file";
        QTest::newRow("proxy") << "# @proxy http://127.0.0.1:{{n}}\nGET {{url}}\n"_ba
                               << "cannot choose a proxy";
        QTest::newRow("process") << "GET {{url}}/{{$processEnv %n}}\n"_ba
                                 << "cannot choose what is read";
        QTest::newRow("policy") << "# @retry fixed delay={{v}}\nGET {{url}}\n"_ba
                                << "more than one value";
        QTest::newRow("subject") << "# @expect $.{{v}} exists\nGET {{url}}\n"_ba
                                 << "is not one word";
        QTest::newRow("part")
            << "POST {{url}}\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n{{v}}\n--b--\n"_ba
            << "holds the body's boundary";
    }
    void refusesWhatAValueMayNotDo()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, problem);
        const auto trial = having("a\r\n--b: 1");
        VERIFY_HAS(trial->problemOf(trial->file(text)), problem);
    }

    void aCheckTakesTheUsersOwnValues()
    {
        const auto trial = having("abc");
        trial->give("code", "200");
        trial->give("limit", "1h");
        trial->give("pattern", "^a.c$");
        trial->give("field", "rows[0].k");
        QCOMPARE(stopOf(trial->send(trial->file(
                     "# @expect status=={{code}}\n# @expect duration < {{limit}}\n"
                     "# @expect $.v matches {{pattern}}\n# @expect $.{{field}} == abc\n"
                     "# @expect $.n == {{n}}\n# @expect $.rows == [{\"k\": {{v}}}]\nGET {{url}}\n"))),
                 "success");
        const auto dots = having("a.c");
        QCOMPARE(stopOf(dots->send(dots->file("# @expect $.n matches {{v}}|^$\nGET {{url}}\n"))),
                 "check-failed");
    }

    void aValueMatchesItselfInAQuotedPattern()
    {
        const auto trial = having("a.b\\E");
        QCOMPARE(stopOf(trial->send(trial->file("# @expect $.around matches ^\\Q<{{v}}>\\E$\nGET {{url}}\n\n"
                                                "?? body v startsWith {{v}}\n?? body v endsWith {{v}}\n"))),
                 "success");
    }

    void anyValueStaysItself()
    {
        const QStringList parts{"\"", "'",   "\\", "{{url}}", "&", "=",  "%41",  "+",   " ",
                                "\n", "é😀", "7",  "true",    "]", ".*", " == ", "\\b", "#"};
        const QByteArray text =
            "# @expect $.v == {{v}}\n# @expect $.v == \"{{v}}\"\n# @expect $.v == '{{v}}'\n"
            "# @expect $.around == <{{v}}>\n# @expect $.around contains {{v}}\n"
            "# @expect $.around matches ^<{{v}}>$\n# @expect $.around matches \"^\\W{{v}}>$\"\n"
            "# @expect $.around matches \"^\\\\W{{v}}>$\"\n"
            "# @expect $.rows[?@.k == '{{v}}'] exists\n# @expect $.rows[?@.k == {{v}}].k == {{v}}\n"
            "POST {{url}}/?q={{v}}\nContent-Type: application/json\n\n{\"k\": \"{{v}}\"}\n";
        QRandomGenerator random(3);
        for (qsizetype round = 0; round < 50; ++round) {
            QString value = parts[round % parts.size()];
            for (qsizetype i = 0; i < round / parts.size() * 3; ++i)
                value += parts[random.bounded(parts.size())];
            const auto trial = having(value);
            const RunRecord record = trial->send(trial->file(text));
            QVERIFY2(record.response(), qPrintable(value));
            for (const CheckResult &result : record.attempts().back().details->checks)
                QVERIFY2(result.passed, qPrintable(result.describe()));
            const ReceivedRequest got = trial->server.requests().last();
            QCOMPARE(QUrl::fromPercentEncoding(got.target.sliced(4)), value);
            QCOMPARE(QJsonDocument::fromJson(got.body).object(), QJsonObject({{"k", value}}));
        }
    }
};

REDIAL_TEST(ValueEscapingTest)

} // namespace redial::test

#include "value_escaping_test.moc"
