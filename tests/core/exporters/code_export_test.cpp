#include "tests/core/cli/program.h"
#include "tests/core/execution/trial_workspace.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QStandardPaths>

namespace redial {

class CodeExportTest : public QObject
{
    Q_OBJECT

    static bool isMissing(const QString &target)
    {
        return target == "k6" && QStandardPaths::findExecutable(target).isEmpty();
    }

    /// Gives the command that runs the code, which ends with its file.
    static QStringList exported(const test::FolderTree &tree, const QByteArray &request,
                                const QString &target)
    {
        static const QMap<QString, QStringList> Runners{
            {"curl", {"sh"}},
            {"python", {"/usr/bin/python3"}},
            {"javascript", {"node"}},
            {"k6", {"k6", "run", "--quiet", "--no-usage-report", "--address", "127.0.0.1:0"}}};
        tree.put("a.http", request);
        const test::ProgramResult result =
            test::Program({"export", "a.http", "--to", target}, test::Program::Redial, tree.path()).finish();
        return Runners.value(target) << tree.put("client.js", result.output);
    }

    static QByteArray described(const ReceivedRequest &request)
    {
        const QByteArray id = request.target.right(36);
        return QByteArray(QByteArray::fromPercentEncoding(request.target)
                          + request.headers.value("X-A").value_or("")
                          + request.headers.value("Authorization").value_or("") + request.body)
            .replace(id, "ID")
            .toPercentEncoding(" ");
    }

private slots:
    void retriesAsThePlanSays_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("script");
        const char *target = "curl";
        const auto row = [&target](const char *name, const char *method, const char *policy,
                                   const char *script) {
            QTest::addRow("%s %s", target, name) << target << method << policy << script;
        };
        row("fixed", "GET", "fixed attempts=2 delay=1s", "reset, 503");
        row("doubling", "GET", "exponential attempts=3 jitter=none", "503");
        row("keyed", "POST", "fixed idempotency-key=auto", "drop-reply, 201");
        row("unsafe", "POST", "fixed", "503");
        for (const char *language : {"python", "javascript", "k6"}) {
            target = language;
            row("backoff", "GET", "exponential attempts=4 delay=100ms jitter=none", "reset, 503, 500, 200");
            row("exhausted", "GET", "linear attempts=3 delay=50ms step=150ms", "503");
            row("final", "GET", "fixed delay=0", "404");
            row("hint", "GET", "fixed delay=50ms", "429 retry-after:1, 200");
            row("long hint", "GET", "fixed max-retry-after=2s", "503 retry-after:9");
            row("timeout", "GET", "fixed delay=100ms timeout=500ms", "hang, truncate, 200");
            row("unsafe", "POST", "fixed attempts=5 delay=0", "429, 503 retry-after:0, 503, 200");
            row("keyed", "POST", "scheduled waits=0,200ms idempotency-key=auto", "drop-reply, 503, 201");
            row("window", "GET", "scheduled every=400ms for=1s", "503");
            row("jitter", "GET", "exponential attempts=3 delay=100ms jitter=equal", "503");
            row("decorrelated", "GET", "fixed delay=50ms jitter=decorrelated max-delay=200ms", "503");
            row("urllib3", "GET", "requests-adapter delay=100ms", "503, 500, 200");
            row("one", "GET", "none", "503");
        }
    }
    void retriesAsThePlanSays()
    {
        QFETCH(QString, target);
        QFETCH(QString, method);
        QFETCH(QString, policy);
        QFETCH(QString, script);
        if (isMissing(target))
            QSKIP("k6 is not installed");
        const test::FolderTree tree;
        const QStringList command =
            exported(tree, QString("# @retry %1\n%2 {{lab}}/a\n").arg(policy, method).toUtf8(), target);
        const test::ProgramResult result =
            test::Program(QStringList{"lab", "--json", "--script", script, "--"} + command).finish();
        const QJsonValue real = result.json().value(u"calls")[0];
        const QJsonValue plan =
            test::Program({"plan", policy, "--json", "--script", script, "--method", method})
                .finish()
                .json()
                .value(u"plans")[0];
        QVERIFY2(real[u"attempts"] == plan[u"attempts"], qPrintable(result.errors));
        QVERIFY(real[u"effects"].toInt() <= 1);
        QVERIFY(!result.column("findings", "rule").contains("key-changed"));
        // A wait is never short. How much longer it is depends on the machine, so the next test reads the
        // formula.
        for (int wait = 0; wait + 1 < plan[u"attempts"].toInt(); ++wait)
            QVERIFY2(real[u"waits_ms"][wait].toDouble() > plan[u"waits_ms"][wait][0].toDouble() - 10,
                     qPrintable(result.errors));
    }

    void writesTheBackoffAndSaysWhatIsLost_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("code");
        QTest::newRow("capped twice") << "python"
                                      << "exponential"
                                      << "    delay = min(1 * 2**retry, 30)\n"
                                         "    return min(delay + random.uniform(0, 1), 30)\n";
        QTest::newRow("list") << "javascript"
                              << "scheduled waits=1s,5s"
                              << "return [1, 5][Math.min(retry, 1)];";
        QTest::newRow("linear") << "csharp"
                                << "linear step=250ms"
                                << "double wait = 1 + 0.25 * retry;";
        QTest::newRow("endless") << "python"
                                 << "sliding"
                                 << "2**min(retry, 332)";
        QTest::newRow("urllib3") << "python"
                                 << "requests-adapter"
                                 << "backoff_factor=1,";
        QTest::newRow("budget") << "k6"
                                << "fixed budget=ratio:10%"
                                << "//   - budget=ratio:10%";
        QTest::newRow("curl's waits") << "curl"
                                      << "linear"
                                      << "#   - the waits: curl's are 1, 2, 4... s";
    }
    void writesTheBackoffAndSaysWhatIsLost()
    {
        QFETCH(QString, target);
        QFETCH(QString, policy);
        QFETCH(QString, code);
        const test::FolderTree tree;
        VERIFY_HAS(QString::fromUtf8(test::bytesOfFile(
                       exported(tree, "# @retry " + policy.toUtf8() + "\nGET {{lab}}/", target).last())),
                   code);
    }

    void curlLosesNothingOfItsOwnPreset()
    {
        const test::FolderTree tree;
        VERIFY_HAS(
            QString::fromUtf8(
                test::bytesOfFile(exported(tree, "# @retry curl\nGET {{lab}}/", "curl").last())),
            "# Not carried over:\n#   - printing only the last body: add --output FILE for that\ncurl ");
    }

    void aFormsPasswordStaysOutWhateverTheCaseOfItsType()
    {
        const test::FolderTree tree;
        const QByteArray request =
            "POST {{lab}}/\nContent-Type: APPLICATION/X-WWW-FORM-URLENCODED\n\npassword=canary\n";
        VERIFY_HAS(QString::fromUtf8(test::bytesOfFile(exported(tree, request, "curl").last())),
                   "'password='\"${PASSWORD:?}\"");
    }

    void anotherRequestsCredentialStaysOut()
    {
        const test::FolderTree tree;
        tree.put("a.http",
                 "### One\nGET {{lab}}/\nX-Api-Key: canary-1\n### Two\nGET {{lab}}/keys/canary-1\n");
        const test::ProgramResult result =
            test::Program({"export", tree.filePath("a.http"), "--name", "Two", "--to", "curl"}).finish();
        VERIFY_HAS(QString::fromUtf8(result.output), "${SECRET:?}");
        QVERIFY(!result.output.contains("canary"));
    }

    void pythonPrefersTheRequestsProxyToTheEnvironments()
    {
        const test::FolderTree tree;
        const test::RecordingServer own;
        const test::RecordingServer other;
        const QStringList command = exported(
            tree, QString("# @proxy %1\nGET %2\n").arg(own.url({}), other.url("/a")).toUtf8(), "python");
        QCOMPARE(test::Program(QStringList{"no_proxy=", "http_proxy=" + other.url({})} + command, "env")
                     .finish()
                     .status,
                 0);
        QCOMPARE(own.count(), 1);
        QCOMPARE(other.count(), 0);
    }

    void textStaysTextAndSecretsStayOut_data()
    {
        QTest::addColumn<QString>("target");
        for (const char *target : {"curl", "python", "javascript", "k6"})
            QTest::newRow(target) << target;
    }
    void textStaysTextAndSecretsStayOut()
    {
        QFETCH(QString, target);
        if (isMissing(target))
            QSKIP("k6 is not installed");
        // A shell cannot escape a value.
        const QString secret = target == "curl" ? u"canary-2"_s : u"canary-2&\"/"_s;
        const test::FolderTree tree;
        tree.put(".env", "secret='" + secret.toUtf8() + "'");
        tree.put("it's.bin", QByteArray("\0\xFF", 2));
        const test::RecordingServer server;
        const QStringList command = exported(tree,
                                             QByteArray("@id = {{$guid}}\n"
                                                        "### It's a \"test\" */ \\\n"
                                                        "# @auth basic user=ann password=canary-1\n"
                                                        "POST {{lab}}/a b/é?f[a]=1&k={{secret}}&id={{id}}\n"
                                                        "Content-Type: application/json\n"
                                                        "X-A: '$(x) `y` \"z\" \\ é\n"
                                                        "X-A: {{id}}\n"
                                                        "\n"
                                                        "{\"a\": \"''' ${x} \\n {{secret}}  "
                                                        "😀\",\n"
                                                        " \"b\": \"\\{\\{c\\}\\}\"}\n"
                                                        "< ./it's.bin\n")
                                                 .replace("{{lab}}", server.url({}).toUtf8()),
                                             target);
        QVERIFY(!test::bytesOfFile(command.last()).contains("canary"));

        const test::ProgramResult result =
            test::Program(QStringList{"SECRET=" + secret, "PASSWORD=canary-1"} + command, "env", tree.path())
                .finish();
        QVERIFY2(result.status == 0, qPrintable(result.errors));
        QCOMPARE(test::Program({"run", tree.filePath("a.http")}).finish().status, 0);
        QCOMPARE(server.count(), 2);
        QCOMPARE(described(server.request(0)), described(server.request(1)));
    }
};

REDIAL_TEST(CodeExportTest)

} // namespace redial

#include "code_export_test.moc"
