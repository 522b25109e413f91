#include "core/lab/setup_keys.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDir>

namespace redial {

class SetupTest : public QObject
{
    Q_OBJECT

    static constexpr auto Windows =
        "\xEF\xBB\xBF# Mine\r\n  SEED=7 \r\n\r\n# Orders\r\n[ post /a ]\r\n\r\nLimit = BUCKET 5/s";

private slots:
    void aMistakeIsNamedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *text, const QString &message) {
            QTest::newRow(text) << QByteArray(text) << message;
        };
        row("\nscirpt = 503", "2: Unknown key \"scirpt\"; did you mean script?");
        row("script: 503", "1: Write a key = value");
        row("script = 503\nScript = 200", "2: script is already set on line 1");
        row("script = 503, rest", "1: Unknown step \"rest\"; did you mean reset?");
        row("script = echo body:x", "1: A step has one body");
        row("script = 202 job:5", "1: job needs a unit");
        row("[POST /a", "1: A route ends with ]");
        row("[orders]", "1: A route is a path");
        row("[/a?b]", "1: A route matches only the path");
        row("[/a/{id}]", "1: Write * for");
        row("[/a]\nport = 1", "2: port is for the whole lab");
        row("port = 70000", "1: Give a whole number from 0 to 65535");
        row("random = 0.2", "1: Write a chance and a step");
        row("random = 60% 503, 50% reset", "1: The chances add up to over 100%");
        row("latency = 20", "1: latency needs a unit");
        row("latency = 20ms-90ms", "1: Write a range with two dots");
        row("latency = 2s..1s", "1: The shorter time comes first");
        row("limit = 5", "1: \"5\" has no place here");
        row("limit = 0/1s", "1: Give a number of requests");
        row("limit = 5/", "1: The period");
        row("limit = 5/0", "1: The period must be at least 1ms");
        row("limit = window 5/s burst=2", "1: Only a bucket has a burst");
        row("outage = after=5s", "1: An outage needs a length");
        row("outage = for=5s every=5s", "1: every must be longer than for");
        row("upstream = api.invalid", "1: The URL needs to start with https://");
        row("upstream = https://u:p@api.invalid", "1: The upstream has no query or password");
        row("upstream = https://api.invalid\ncacert = missing.pem", "2: ");
        row("insecure = maybe", "1: Write true or false");
        row("script = 200 body:caf\xe9", "1: This is not UTF-8");
    }
    void aMistakeIsNamedWithItsLine()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const Result<LabRules, SetupProblem> rules = compileSetup(SetupText(text), "/");
        QVERIFY(!rules);
        const QString found =
            u"%1: %2"_s.arg(QString::number(rules.error().line), rules.error().diagnostic.message);
        QCOMPARE(found.left(message.size()), message);
    }

    void aFileAsWindowsSavesItReadsTheSame()
    {
        const Result<LabRules, SetupProblem> rules = compileSetup(SetupText(Windows), {});
        QVERIFY(rules);
        QCOMPARE(rules->seed, 7U);
        QCOMPARE(rules->routes.first().limit->burst, 5);
        QVERIFY(rules->routes.first().matches("POST", "/a"));
    }

    void anEditChangesOnlyItsOwnLines()
    {
        const SetupText setup(Windows);
        const QByteArray text = Windows;
        QCOMPARE(setup.withValue(0, u"seed", "8"), QByteArray(text).replace("  SEED=7 ", "seed = 8"));
        QCOMPARE(setup.withValue(0, u"seed", " "), QByteArray(text).replace("  SEED=7 \r\n", ""));
        QCOMPARE(setup.withValue(0, u"port", "1"), QByteArray(text).replace("7 \r\n", "7 \r\nport = 1\r\n"));
        QCOMPARE(setup.withValue(1, u"script", "503\n[/b]"), text + "\r\nscript = 503 [/b]\r\n");
        QCOMPARE(setup.withMatch(1, "/b"), QByteArray(text).replace("[ post /a ]", "[/b]"));
        QCOMPARE(setup.withoutRoute(1), text.left(text.indexOf("# Orders")));
        QCOMPARE(setup.withRoute("/b"), text + "\r\n\r\n[/b]\r\n");
        QCOMPARE(SetupText("# Of a\n[/a]\n").withValue(0, u"port", "1"), "port = 1\n\n# Of a\n[/a]\n");
    }

    void theExamplesAreValid()
    {
        const QFileInfoList files =
            QDir(REDIAL_SOURCE_DIR "/examples/workspace/labs").entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo &file : files)
            QVERIFY2(compileSetup(SetupText(test::bytesOfFile(file.filePath())), {}),
                     qPrintable(file.fileName()));
        for (const SetupKey &key : setupKeys()) {
            const QByteArray text = SetupText().withValue(0, key.name, key.example.toString());
            QVERIFY2(compileSetup(SetupText(text), {}), text.constData());
        }
    }
};

REDIAL_TEST(SetupTest)

} // namespace redial

#include "setup_test.moc"
