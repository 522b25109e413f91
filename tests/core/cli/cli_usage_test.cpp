#include "core/base/text.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

namespace redial {

class CliUsageTest : public QObject
{
    Q_OBJECT

private slots:
    void helpAndVersionGoToStandardOutput_data()
    {
        QTest::addColumn<QString>("start");
        QTest::newRow("--version") << "redial " REDIAL_VERSION "\n";
        QTest::newRow("send --version") << "redial " REDIAL_VERSION "\n";
        QTest::newRow("--help") << "Usage: redial COMMAND";
        QTest::newRow("send --help") << "Usage: redial send [options] URL\n";
        QTest::newRow("plan -h") << "Usage: redial plan [options] POLICY...\n";
        QTest::newRow("help send") << "Usage: redial send [options] URL\n";
    }
    void helpAndVersionGoToStandardOutput()
    {
        QFETCH(QString, start);
        const test::ProgramResult result =
            test::Program(QString::fromLatin1(QTest::currentDataTag()).split(u' ')).finish();
        QCOMPARE(result.status, 0);
        QCOMPARE(QString::fromUtf8(result.output).left(start.size()), start);
        QCOMPARE(result.errors, "");
    }

    /// In the arguments, URL is a live server and NOWHERE a path in a folder that does not exist.
    void badInputSendsNothing_data()
    {
        QTest::addColumn<QString>("message");
        const auto row = [](const char *arguments, const char *message) {
            QTest::newRow(arguments) << message;
        };
        row("", "Usage: redial COMMAND");
        row("sned|URL", "Unknown command \"sned\"; did you mean send?");
        row("URL", "A command comes first, as in redial send URL");
        row("--json|send|URL", "A command comes before --json");
        row("send", "send needs a URL");
        row("send|URL|--retry|fixed|delay=1s", "quote any value with spaces");
        row("send|URL|--rerty|fixed", "Unknown option --rerty; did you mean --retry?");
        row("send|URL|--retry", "Missing value after '--retry'");
        row("send|URL|--retry|fixed|--retry|none", "--retry is given more than once");
        row("send|URL|--json|--retry|fixed delay=5",
            "redial: --retry, column 13: delay needs a unit, such as 5s\n"
            "  fixed delay=5\n"
            "              ^\n");
        row("send|URL|--retry|atempts=3", "did you mean attempts?\n  atempts=3\n  ^^^^^^^\n");
        row("send|URL|--until|status ~ 200", "--until, column 8: ");
        row("send|URL|--seed|-1", "--seed needs a whole number");
        row("send|URL|-X|GET /", "The method \"GET /\" is not valid");
        row("send|URL|-H|X-A 1", "Header 1 needs a name and a colon");
        row("send|URL|--output=", "-o: the file needs a name");
        row("send|URL|--cacert=", "--cacert: the file needs a name");
        row("send|URL|--cert=", "--cert: the file needs a name");
        row("send|URL|--proxy=", "--proxy needs a URL, or none");
        row("a.http", "A command comes first, as in redial run PATH");
        row("send|URL|-H|X-A: 1\b2", "Header 1 (X-A) has a line break or control character");
        row("send|URL|-d|@NOWHERE", "Body: cannot read ");
        row("send|URL|-o|NOWHERE", "-o: cannot write ");
        row("send|URL|--cacert|NOWHERE", "CA certificates: cannot read ");
        row("send|xURL", "The URL has the scheme xhttp");
        row("plan", "plan needs a policy");
        row("plan|scheduled|every=1s", "put each whole policy in quotes");
        row("plan|fixed|linear step=1", "policy 2, column 13: step needs a unit");
        row("plan|fixed|--script|503,rest", "--script, column 5: Unknown step \"rest\"; did you mean reset?");
    }
    void badInputSendsNothing()
    {
        QFETCH(QString, message);
        const test::ScratchFolder folder;
        const test::WitnessServer server("200");
        QString arguments = QString::fromLatin1(QTest::currentDataTag());
        arguments.replace("URL", server.url()).replace("NOWHERE", folder.filePath("missing/file"));

        const test::ProgramResult result = test::Program(arguments.split(u'|', Qt::SkipEmptyParts)).finish();
        QVERIFY2(result.errors.contains(message), qPrintable(result.errors));
        QCOMPARE(result.status, 2);
        QCOMPARE(result.output, "");
        QCOMPARE(server.requests().size(), 0);
    }

    void onlyARecordingIsAudited()
    {
        const test::ProgramResult result = test::Program({"audit", "-"}).finish("curl http://127.0.0.1/a");
        QVERIFY2(result.errors.endsWith(", not a HAR recording\n"), qPrintable(result.errors));
        QCOMPARE(result.status, 2);
    }

    void anArgumentThatIsNotUtf8IsRefused()
    {
        const test::WitnessServer server("200");
        const QString command = u"\"$0\" send \"$1\" -d \"$(printf 'caf\\351')\""_s;
        const test::ProgramResult result =
            test::Program({"-c", command, REDIAL_BIN_DIR "/redial", server.url()}, "sh").finish();
        QCOMPARE(result.errors, "redial: Argument 4 is not UTF-8; to send other bytes, use -d @FILE\n");
        QCOMPARE(result.status, 2);
        QCOMPARE(server.requests().size(), 0);
    }
};

REDIAL_TEST(CliUsageTest)

} // namespace redial

#include "cli_usage_test.moc"
