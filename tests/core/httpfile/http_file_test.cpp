#include "tests/core/httpfile/described.h"
#include "tests/support/suite.h"

#include <QFile>

namespace redial {

class HttpFileTest : public QObject
{
    Q_OBJECT

    static void row(const char *name, const QByteArray &text, const QStringList &requests,
                    const QList<int> &warned = {})
    {
        QTest::newRow(name) << text << requests << warned;
    }

    static void requestLineRows()
    {
        row("empty", "", {});
        row("only comments", "# a\n// b\n###\n\n### c\n", {});
        row("any case", "Post http://h/a\n###\npurge http://h/b", {"POST http://h/a", "PURGE http://h/b"});
        row("no method", "http://h/a\n###\n{{ host }}/b HTTP/1.1", {"GET http://h/a", "GET {{ host }}/b"});
        row("own method", "BREW pot\n###\n{{verb}} {{host}}", {"BREW pot", "{{verb}} {{host}}"});
        row("version", "GET  /a b  HTTP/1.1\n###\nGET /c HTTP/2 (Prior Knowledge)", {"GET /a b", "GET /c"});
        row("continued", "GET http://h\n  /a\n  ?b=1\n  # &c=2\n&d=3 HTTP/1.1\n  X: 1",
            {"GET http://h/a?b=1&d=3|X: 1"});
        row("continued after signs", "GET /a?\n  b=1&\n  c=2", {"GET /a?b=1&c=2"});
        row("headers", "GET /\nA:1\n# B: 2\n{{c}}:  3:4 \nD:\nA: 5", {"GET /|A: 1|{{c}}: 3:4|D: |A: 5"});
        row("no separator", "GET /a\nX: 1\n\n# b\nGET /b\nDELETE /c", {"GET /a|X: 1", "GET /b", "DELETE /c"});
        row("no separator or method", "http://h/a\n\nhttp://h/b", {"GET http://h/a", "GET http://h/b"});
        row("no separator after a type", "POST /a\nContent-Type: a/b\n\nGET /b",
            {"POST /a|Content-Type: a/b|=GET /b"}, {4});
        row("no separator after a body", "POST /a\n\nx\n\nGET /b", {"POST /a|=x\n\nGET /b"}, {5});
        row("prose is no request", "POST /a\n\nDelete this now", {"POST /a|=Delete this now"});
        row("a URL as the body", "POST /a\n\nhttp://h/b", {"POST /a|=http://h/b"});
    }

    static void bodyRows()
    {
        row("comments around", "PUT /\n\n// a\n\n x\n\ny \n\n# b\n@c = 1\n\n###", {"PUT /|= x\n\ny"});
        row("comments in text", "PUT /\n\nx\n# a\n@b = 1\n> c\ny", {"PUT /|=x\n# a\n@b = 1\n> c\ny"});
        row("comments in JSON", "PUT /\ncontent-type: a/json\n\n[\n  // 1,\n  2]",
            {"PUT /|content-type: a/json|=[\n  2]"});
        row("no blank line", "PUT /\nA: 1\n{\n}", {"PUT /|A: 1|={\n}"});
        row("files", "PUT /\n\n< ./a b\n###\nPUT /\n<@ c\n###\nPUT /\n\n<a>\n< d\n</a>",
            {"PUT /|=[./a b]", "PUT /|=[@c]", "PUT /|=<a>\n[d]\n</a>"});
        const QString form = "POST /|Content-Type: application/x-www-form-urlencoded|";
        const QByteArray formHead = form.toUtf8().replace('|', '\n') + '\n';
        row("continued form", formHead + "a=1\n  &b=2", {form + "=a=1&b=2"});
        row("spaced form", formHead + "a = 1 &\nb = x y", {form + "=a=1&b=x y"});
        row("multipart",
            "POST /\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nGET /a\n--b\n\n< f\n--b--\n\n",
            {"POST /|Content-Type: multipart/mixed; boundary=b|=--b\r\n\r\nGET "
             "/a\r\n--b\r\n\r\n[f]\r\n--b--\r\n"});
        row("JSON lines", "POST /\nContent-Type: application/x-ndjson\n\n1\n2",
            {"POST /|Content-Type: application/x-ndjson|=1\n2\n"});
    }

    static void skippedRows()
    {
        row("scripts", "< {%\n a\n%}\n< b.js\nPUT /\n\nx\n\n> {% c %}\n> ./d.js\n{{\n e\n}}", {"PUT /|=x"},
            {1, 4, 9, 10, 11});
        row("a variable is no script", "PUT /\n\n{{a}}\n{{\nb", {"PUT /|={{a}}\n{{\nb"});
        row("response files", "GET /\n\n<> a.200.json\n>> b.json\n>>! ./c", {"GET /"}, {3, 4, 5});
        row("example response", "GET /a\n\nHTTP/1.1 200 OK\nA: 1\n\n{}\n\nGET /b", {"GET /a", "GET /b"}, {3});
        row("others' statements", "import a.http\n@b c\n\nGET /", {"GET /"}, {1, 2});
        row("fragments",
            "fragment F on T {\n...G\n}\nfragment G on T {\n...F\n}\nfragment H on T {\nh\n}\nGRAPHQL "
            "/\n\n{...F}",
            {"POST /|=fragment F on T {\n...G\n}\nfragment G on T {\n...F\n}\n{...F}"});
        row("misspelt", "# @retyr none\n// @expcet a\n# @todo b\n# @param c\n# @no-log\nGET /", {"GET /"},
            {1, 2});
        row("unsupported", "# @loop for 3\nGET /", {"GET /"}, {1});
        row("of no request", "# @retry none\n# @expect a\n###\nGET /", {"GET /"}, {1, 2});
    }

private slots:
    void readsRequests_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QStringList>("requests");
        QTest::addColumn<QList<int>>("warned");
        requestLineRows();
        bodyRows();
        skippedRows();
    }

    void readsRequests()
    {
        QFETCH(QByteArray, text);
        QFETCH(QStringList, requests);
        QFETCH(QList<int>, warned);
        for (const QByteArray &saved :
             {text, QByteArray("\xEF\xBB\xBF" + text + "\n\n"), QByteArray(text).replace("\n", "\r\n"),
              QByteArray(text).replace('\n', '\r')}) {
            const HttpFile file = HttpFile::parse(saved);
            QCOMPARE(test::described(file), requests);
            QCOMPARE(file.text, saved);
            QList<LineNote> notes = file.warnings;
            for (const FileRequest &request : file.requests)
                notes += request.warnings;
            QList<int> lines;
            for (const LineNote &note : notes)
                lines.append(note.line);
            QCOMPARE(lines, warned);
        }
    }

    void aBrokenRequestStandsAlone_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto broken = [](const QByteArray &text, int line, const char *cause) {
            QTest::newRow(cause) << text << line << QString::fromUtf8(cause);
        };
        broken("GET", 1, "no URL");
        broken("GET /\nBearer canary", 2, "not a header");
        broken("GET /\nX Y: canary", 2, "name is not valid");
        broken("GET /\n: canary", 2, "no name");
        broken("# @timeout 5\nGET /", 1, "ambiguous");
        broken("# @timeout soon\nGET /", 1, "needs a duration");
        broken("# @auth basic canary\nGET /", 1, "key=value");
        broken("# @insecure never\nGET /", 1, "takes no value");
        broken("GET /\n\n> {%\nlog()", 3, "no end");
        broken("< {%\nlog()\nGET /", 1, "close it");
        broken("PUT /\n\ncaf\xE9", 3, "not valid UTF-8");
        broken("WEBSOCKET ws://h", 1, "only HTTP");
        broken("curl http://h", 1, "curl command");
    }

    void aBrokenRequestStandsAlone()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const HttpFile file = HttpFile::parse("GET /a\n###\n" + text + "\n###\nGET /b\n");
        QCOMPARE(file.requests.size(), 3);
        QVERIFY(!file.problem && !file.requests[0].problem && !file.requests[2].problem);
        const LineNote problem = file.requests[1].problem.value_or(LineNote());
        QCOMPARE(problem.line, line + 2);
        QVERIFY2(problem.message.contains(cause) && !problem.message.contains("canary"),
                 qPrintable(problem.message));
    }

    void namesAnotherEncoding()
    {
        for (const QByteArray &text : {QByteArray("\xFF\xFEG\0E\0T\0", 8), QByteArray("G\0E\0T\0", 6)}) {
            const HttpFile file = HttpFile::parse(text);
            QVERIFY(file.problem.value_or(LineNote()).message.contains("UTF-16"));
            QVERIFY(file.requests.isEmpty());
            QVERIFY(insertRequest(file, 0, "GET /").edits.isEmpty());
        }
        QVERIFY(HttpFile::parse("@a = \xE9\nGET /").problem);
        const HttpFile commented = HttpFile::parse("# \xE9\n\nGET /");
        QVERIFY(!commented.problem && !commented.requests[0].problem && commented.warnings.size() == 1);
    }

    void readsTitlesAndPlaces()
    {
        const QByteArray text =
            "# about\n\n# first\nGET /a\n\n###\n#### Two ####\n### more\nGET /b\n### end\n\n\n\n###\n"
            "# @name=three\nGET /c\n";
        const HttpFile file = HttpFile::parse(text);
        QCOMPARE(file.requests[0].label(), "GET /a");
        QCOMPARE(file.requests[1].label(), "Two");
        QCOMPARE(file.requests[2].label(), "three");
        QCOMPARE(file.requests[1].line, 9);
        QCOMPARE(file.requests[0].span, Span({text.indexOf("# first"), text.indexOf("###")}));
        QCOMPARE(file.requestAt(0), 0);
        QCOMPARE(file.requestAt(text.indexOf("###")), 1);
        QCOMPARE(file.requestAt(text.indexOf("### end")), 1);
        QCOMPARE(file.requestAt(text.size()), 2);
        QCOMPARE(HttpFile::parse("").requestAt(0), -1);
    }

    void recognisesGraphQl()
    {
        const HttpFile file =
            HttpFile::parse("GRAPHQL /\n\n{a}\n###\nGET /\nX-REQUEST-TYPE: GraphQL\n\n{a}\n###\n"
                            "POST /\n\nquery Q($b: ID) {a}\n###\nPOST /\n\ngql q < q.gql\n###\n"
                            "POST /\nContent-Type: application/graphql\n\nquery {a}\n");
        QCOMPARE(
            test::described(file).first(4),
            QStringList({"POST /|={a}", "POST /|={a}", "POST /|=query Q($b: ID) {a}", "POST /|=[q.gql]"}));
        QCOMPARE(std::ranges::count(file.requests, true, &FileRequest::isGraphQl), 4);
        QVERIFY(!file.requests.last().isGraphQl);
    }

    /// The corpus is not part of this project.
    void countsTheCorpusAsOthersDo()
    {
        const QString folder = QString::fromUtf8(REDIAL_SOURCE_DIR "/../shared/corpus/");
        QFile list(folder + u"files.tsv"_s);
        if (!list.open(QIODevice::ReadOnly))
            QSKIP("The corpus is not installed");
        int files = 0;
        for (const QString &entry : QString::fromUtf8(list.readAll()).split(u'\n')) {
            const QString name = entry.section(u'\t', 0, 0);
            if (!name.endsWith(".http") && !name.endsWith(".rest"))
                continue;
            QFile source(folder + name);
            QVERIFY(source.open(QIODevice::ReadOnly));
            const HttpFile file = HttpFile::parse(source.readAll());
            // Its second request has no separator, and follows a body.
            const int expected =
                name == u"http/httpyac/graphql.http" ? 1 : entry.section(u'\t', 1, 1).toInt();
            QVERIFY2(file.requests.size() == expected && !file.problem, qPrintable(name));
            for (qsizetype i = 0; i < expected; ++i) {
                QVERIFY2(!file.requests[i].problem, qPrintable(name));
                RequestForm form = formOf(file, i);
                form.headers.append(Field{"X-Added", "1"});
                const FileChange change = changeRequest(file, i, form, {});
                QVERIFY2(change.edits.size() == 1 && change.edits[0].replacement.trimmed() == "X-Added: 1",
                         qPrintable(name));
            }
            ++files;
        }
        QVERIFY(files >= 30);
    }
};

REDIAL_TEST(HttpFileTest)

} // namespace redial

#include "http_file_test.moc"
