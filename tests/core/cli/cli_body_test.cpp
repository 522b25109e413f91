#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/core/base/scratch_folder.h"
#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

#include <QStandardPaths>
#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>

namespace redial {
namespace {

QByteArray noiseOfSize(qsizetype size)
{
    Random random(1);
    QByteArray bytes(size, '\0');
    std::ranges::generate(bytes, [&random] { return static_cast<char>(random.bits()); });
    return bytes;
}

/// A fault script can hold only text, so this answers one `redial send` by hand.
test::ProgramResult sendForBinaryBody(const QByteArray &body, const QStringList &options)
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    test::Program program(QStringList{"send", u"127.0.0.1:%1"_s.arg(server.serverPort())} + options);
    if (server.waitForNewConnection(test::Program::PatienceMs)) {
        QTcpSocket *socket = server.nextPendingConnection();
        socket->waitForReadyRead(test::Program::PatienceMs);
        socket->write("HTTP/1.1 200 OK\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n"
                      + body);
        while (socket->waitForBytesWritten(test::Program::PatienceMs)) {
        }
    }
    return program.finish();
}

} // namespace

/// What `redial send` puts on the wire, and where the answer goes.
class CliBodyTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsTheRequestAsTyped()
    {
        const test::WitnessServer server("200");
        const QStringList arguments{
            "send",          server.url("/a?q=red fox"), "-Xpatch", "-H", "X-A: 1", "-H", "X-A:2:3", "-d",
            u" {\"é\": 1}"_s};
        QCOMPARE(test::Program(arguments).finish().status, 0);
        const ReceivedRequest request = server.requests().value(0);
        QCOMPARE(request.method, "PATCH");
        QCOMPARE(request.target, "/a?q=red%20fox");
        QCOMPARE(request.headers.value("X-A"), "1, 2:3");
        QCOMPARE(request.headers.value("Content-Type"), "application/json");
        QCOMPARE(request.body, " {\"é\": 1}");
    }

    void everyAttemptCarriesAFileOrAPipe()
    {
        const test::ScratchFolder folder;
        const QByteArray bytes = noiseOfSize(200000);
        for (const QString &source : {folder.add("upload", bytes), u"-"_s, u"/dev/stdin"_s}) {
            const test::WitnessServer server("429,200");
            const QByteArray input = source.endsWith("upload") ? QByteArray() : bytes;
            QCOMPARE(server.send({"-d", u'@' + source, "--retry", "fixed delay=0"}, input).status, 0);
            QCOMPARE(server.requests().size(), 2);
            for (const ReceivedRequest &request : server.requests())
                QVERIFY(request.method == "POST" && request.body == bytes);
        }
    }

    void pipedJsonIsLabelledAsJson()
    {
        const test::WitnessServer server("200");
        QCOMPARE(server.send({"-d", "@-"}, "[1]\n").status, 0);
        QCOMPARE(server.requests().value(0).headers.value("Content-Type"), "application/json");
    }

    void aBinaryBodyArrivesUnchanged()
    {
        const test::ScratchFolder folder;
        const QByteArray bytes = noiseOfSize(3 << 20);
        QVERIFY(sendForBinaryBody(bytes, {}).output == bytes);

        const test::ProgramResult result =
            sendForBinaryBody(bytes, {"--json", "-o", folder.filePath("body")});
        const QJsonValue response = result.json().value("response");
        QCOMPARE(response["body_encoding"].toString(), "base64");
        QVERIFY(QByteArray::fromBase64(response["body"].toString().toLatin1()) == bytes);
        QVERIFY(test::bytesOfFile(folder.filePath("body")) == bytes);
    }

    void outputGetsOnlyTheFinalBody()
    {
        const test::ScratchFolder folder;
        const test::WitnessServer server("503 body:first,200 body:last");
        QCOMPARE(server.send({"-o", folder.add("body", "old"), "--retry", "fixed delay=0"}).output, "");
        QCOMPARE(test::bytesOfFile(folder.filePath("body")), "last");
        QCOMPARE(server.send({"-o", "-"}).output, "last");
    }

    void aCutBodyOrAnInterruptLeavesTheFileAlone()
    {
        const test::ScratchFolder folder;
        const QString path = folder.add("body", "old");
        const test::WitnessServer server("truncate,503");
        QCOMPARE(server.send({"-o", path, "--retry", "none"}).status, 1);

        test::Program program({"send", server.url(), "-o", path, "--retry", "fixed delay=1h"});
        QVERIFY(program.waitForProgress("waiting"));
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 130);
        QCOMPARE(test::bytesOfFile(path), "old");
    }

    void aTerminalGetsColourButNoneOfTheBodysControlCodes()
    {
        const QString script = QStandardPaths::findExecutable("script");
        if (script.isEmpty())
            QSKIP("script(1) is needed to make a terminal");
        const auto screen = [&script](const QString &environment) {
            const test::WitnessServer server("503,200 body:a\x1b[2Jb");
            const QString command = u"%1 '%2/redial' send %3 --retry fixed"_s.arg(
                environment, QString(REDIAL_BIN_DIR), server.url());
            return QString::fromUtf8(test::Program({"-qec", command, "/dev/null"}, script).finish().output);
        };
        const QString coloured = screen("env");
        QVERIFY(coloured.contains("\x1b[32m200 OK"));
        QVERIFY(coloured.contains("Attempt 2 of 3 starts in"));
        QVERIFY(coloured.endsWith(u"a␛[2Jb\r\n"));
        QVERIFY(screen("env NO_COLOR=1").contains("#2 200 OK"));
    }
};

REDIAL_TEST(CliBodyTest)

} // namespace redial

#include "cli_body_test.moc"
