#include "core/base/files.h"
#include "tests/core/cli/program.h"
#include "tests/support/bare_client.h"
#include "tests/support/running_lab.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <csignal>

namespace redial {

class CliLabTest : public QObject
{
    Q_OBJECT

    static test::ProgramResult audit(const QString &script, const QStringList &command,
                                     const QStringList &options = {})
    {
        return test::Program(QStringList{"lab", "--json", "--script", script} + options + QStringList{"--"}
                             + command)
            .finish();
    }

    /// A busy machine can make a real client's wait late, and the lab is then right to find no exact
    /// schedule.
    static test::ProgramResult auditOnTime(const QString &script, const QStringList &command,
                                           const QStringList &options = {})
    {
        test::ProgramResult result;
        for (int tries = 0; tries < 4 && !result.column("calls", "backoff").contains("no jitter"); ++tries)
            result = audit(script, command, options);
        return result;
    }

    /// The system's own, which has its packages.
    static QStringList python(const QString &library)
    {
        return {"/usr/bin/python3", u"%1/tests/core/cli/clients/%2_client.py"_s.arg(
                                        QLatin1StringView(REDIAL_SOURCE_DIR), library)};
    }

private slots:
    void curlMeetsRealFaults_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::newRow("reset") << "reset" << 56;
        QTest::newRow("close") << "close" << 52;
        QTest::newRow("truncate") << "truncate" << 18;
        QTest::newRow("hang") << "hang" << 28;
    }
    void curlMeetsRealFaults()
    {
        QFETCH(QString, script);
        const test::RunningLab lab(u"script = "_s + script);
        QTEST(test::Program({"-q", "-m", "2", lab.url()}, "curl").finish().status, "status");
    }

    void curlIsRefusedInAnOutage()
    {
        const test::RunningLab lab("outage = 1h");
        QCOMPARE(test::Program({"-q", lab.url()}, "curl").finish().status, 7);
    }

    void curlPaysTwiceUnlessItHasAKey()
    {
        const QStringList curl{"curl", "-q", "-d", "x", "--retry", "1", "--retry-all-errors", "{{lab}}/pay"};
        const test::ProgramResult twice = audit("drop-reply,200", curl);
        QCOMPARE(twice.column("calls", "effects"), "[2]");
        QCOMPARE(twice.column("findings", "rule"), "[\"unsafe-repeat\"]");
        QCOMPARE(twice.status, 1);
        QCOMPARE(test::missingKeys(twice.json()[u"calls"][0],
                                   {"method", "path", "attempts", "waits_ms", "effects"}),
                 QStringList());
        QVERIFY(twice.errors.contains(u"It took effect 2 times.\n    Fix: "));

        const test::ProgramResult later =
            audit("503,drop-reply,200", QStringList(curl).replaceInStrings("1", "2"));
        QVERIFY2(later.errors.contains(u"#3 sent it again. It took effect 2 times."),
                 qPrintable(later.errors));

        const test::ProgramResult once =
            audit("drop-reply,200", curl + QStringList{"-H", "Idempotency-Key: \"a\""});
        QCOMPARE(once.column("calls", "effects"), "[1]");
        QCOMPARE(once.status, 0);
    }

    void curlHasNoJitterButHeedsRetryAfter()
    {
        const test::ProgramResult result =
            auditOnTime("503*3, 429 retry-after:1, 200", {"curl", "-q", "--retry", "4", "{{lab}}"});
        QCOMPARE(result.column("findings", "rule"), R"(["no-jitter"])");
        QCOMPARE(result.column("calls", "backoff"), R"(["exponential, 1 s x 2, no jitter"])");
    }

    void urllib3RetriesAtOnceAndThenDoubles()
    {
        const test::ProgramResult result =
            auditOnTime("503*4, 200", python("urllib3"), {"--allow", "no-jitter"});
        QCOMPARE(result.column("calls", "policy"), R"(["scheduled waits=0,500ms,1s,2s"])");
        QCOMPARE(result.column("findings", "rule"), "[]");
        QCOMPARE(result.status, 0);
    }

    void tenacityIsJudgedByHowItIsUsed_data()
    {
        QTest::addColumn<QString>("mistake");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QByteArray>("rules");
        QTest::newRow("careful") << "none"
                                 << "503, drop-reply, 429 retry-after:1, 500, 201"
                                 << "[]"_ba;
        QTest::newRow("a new key") << "new key"
                                   << "drop-reply, 201"
                                   << "[\"key-changed\"]"_ba;
        QTest::newRow("any error") << "none"
                                   << "400, 201"
                                   << "[\"retried-permanent-error\"]"_ba;
        QTest::newRow("no wait") << "no wait"
                                 << "429 retry-after:5, 503*30, 201"
                                 << "[\"retry-after-ignored\",\"unbounded\",\"no-backoff\"]"_ba;
    }
    void tenacityIsJudgedByHowItIsUsed()
    {
        QFETCH(QString, mistake);
        QFETCH(QString, script);
        QFETCH(QByteArray, rules);
        const test::ProgramResult result = audit(script, python("tenacity") << mistake);
        QCOMPARE(result.column("findings", "rule"), rules);
        QCOMPARE(result.status, rules == "[]" ? 0 : 1);
    }

    void aClientThatNeverGivesUpIsEnded()
    {
        const test::ProgramResult result =
            audit("503", {"curl", "-q", "--retry", "9999", "--retry-delay", "1", "{{lab}}"},
                  {"--most-attempts", "1"});
        QVERIFY(result.column("findings", "rule").contains("unbounded"));
        QCOMPARE(result.status, 1);
    }

    void theCommandsOwnFailureCounts()
    {
        const test::ProgramResult failed = audit("200", {"sh", "-c", "echo at $REDIAL_LAB_URL; exit 3"});
        QCOMPARE(failed.status, 1);
        QVERIFY(failed.errors.contains(u"at http://127.0.0.1:"));
        QVERIFY(failed.errors.contains(u"exited with 3"));
        QVERIFY(failed.errors.contains(u"nothing was audited"));
        QCOMPARE(audit("200", {"no-such-program"}).status, 2);
    }

    void itServesUntilASignal_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("SIGINT") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }
    void itServesUntilASignal()
    {
        QFETCH(int, signal);
        const QTemporaryDir folder;
        QVERIFY(!writeFile(folder.filePath("a.lab"), "port = 1\nscript = 404\n[POST /pay]\nscript = 201\n"));
        test::Program lab({"lab", folder.filePath("a.lab"), "--port", "0", "--script", "503", "--json"});
        QVERIFY(lab.waitForProgress("\n"));
        const QUrl url(lab.progress().section(u'\n', 0, 0));
        QCOMPARE(url.toString(QUrl::RemovePort), "http://127.0.0.1");
        test::BareClient client(static_cast<quint16>(url.port()));
        client.ask(test::requestBytes("POST /pay?token=canary-77"));
        client.ask(test::requestBytes("GET /other"));
        QVERIFY(lab.waitForProgress("GET /other #1: 503"));

        lab.sendSignal(signal);
        const test::ProgramResult result = lab.finish();
        QCOMPARE(result.status, 0);
        QCOMPARE(result.column("calls", "path"), R"(["/pay","/other"])");
        QCOMPARE(result.column("calls", "answers"), R"([["201"],["503"]])");
        QVERIFY(!result.output.contains("canary") && !result.errors.contains(u"canary"));
    }

    void withAnUpstreamItClaimsNoEffects()
    {
        const test::RecordingServer real;
        const test::ProgramResult result =
            audit("200", {"curl", "-q", "-d", "x", "{{lab}}"}, {"--upstream", real.url()});
        QCOMPARE(result.column("calls", "effects"), "[null]");
        QCOMPARE(result.column("calls", "forwarded_writes"), "[1]");
    }

    void badUsageStartsNothing()
    {
        const test::RunningLab taken("");
        const QList<std::pair<QStringList, QString>> cases{
            {{"--port", QString::number(taken.port())}, "is in use"},
            {{"--script", "503, rest"}, "did you mean reset?"},
            {{"--limit", "5"}, "--limit"},
            {{"--allow", "no-jiter"}, "did you mean no-jitter?"},
            {{"--host", "example.invalid"}, "needs an IP address"},
            {{"curl"}, "a command goes after --"},
            {{"--"}, "A command must follow"},
        };
        for (const auto &[options, message] : cases) {
            const test::ProgramResult result = test::Program(QStringList{"lab"} + options).finish();
            QCOMPARE(result.status, 2);
            QVERIFY2(result.errors.contains(message), qPrintable(result.errors));
        }
    }
};

REDIAL_TEST(CliLabTest)

} // namespace redial

#include "cli_lab_test.moc"
