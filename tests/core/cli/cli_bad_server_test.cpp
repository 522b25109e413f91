#include "tests/core/cli/program.h"
#include "tests/support/process_facts.h"
#include "tests/support/raw_server.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTcpSocket>
#include <QTimer>

namespace redial {

class CliBadServerTest : public QObject
{
    Q_OBJECT

    /// 16 MiB. Members may follow one another, so it can be sent again and again.
    static QByteArray gzipOfZeros()
    {
        return test::Program({"-c", "head -c 16777216 /dev/zero | gzip"}, "/bin/bash").finish().output;
    }

    static void serve(QTcpSocket *socket, const QByteArray &opening, const QByteArray &endless)
    {
        connect(
            socket, &QTcpSocket::readyRead, socket,
            [=] {
                socket->write(opening);
                if (endless.isEmpty())
                    return socket->disconnectFromHost();
                auto *pace = new QTimer(socket);
                connect(pace, &QTimer::timeout, socket, [=] {
                    if (socket->state() == QAbstractSocket::ConnectedState
                        && socket->bytesToWrite() < 1 << 20)
                        socket->write(endless.repeated(endless.size() > 1 ? 16 : 1));
                });
                pace->start(endless.size() > 1 ? 0 : 100);
            },
            Qt::SingleShotConnection);
    }

private slots:
    void failsClearlyInLittleMemory_data()
    {
        QTest::addColumn<QByteArray>("opening");
        QTest::addColumn<QByteArray>("endless");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("message");
        const QByteArray ok = "HTTP/1.1 200 OK\r\n";
        const auto whole = [](const QByteArray &body) { return test::RawReply::whole(200, {}, body).bytes; };
        const QByteArray block(1 << 16, 'a');
        const QStringList brief{"--retry", "none timeout=500ms"};
        QTest::newRow("endless headers")
            << ok << QByteArray("X-A: 1\r\n").repeated(8192) << QStringList() << "header";
        QTest::newRow("one endless header") << ok + "X-A: " << block << QStringList() << "header";
        QTest::newRow("endless body") << ok + "\r\n" << block << brief << "timeout";
        QTest::newRow("endless chunk size")
            << ok + "Transfer-Encoding: chunked\r\n\r\n1;" << block << brief << "#1 ";
        QTest::newRow("a byte at a time") << ok + "Content-Length: 99999\r\n\r\n"
                                          << QByteArray("a") << brief << "timeout";
        QTest::newRow("redirect loop")
            << test::RawReply::whole(302, "Location: /\r\nConnection: close\r\n").bytes << QByteArray()
            << QStringList() << "20 redirects";
        QTest::newRow("compression bomb") << ok + "Content-Encoding: gzip\r\n\r\n"
                                          << gzipOfZeros() << brief << "#1 ";
        QTest::newRow("deep JSON") << whole(QByteArray(2'000'000, '[') + QByteArray(2'000'000, ']'))
                                   << QByteArray() << QStringList{"--expect", "$..a exists"} << "$..a exists";
        QTest::newRow("too long a length")
            << ok + "Content-Length: 9\r\n\r\nab" << QByteArray() << QStringList() << "2 of 9 bytes";
        QTest::newRow("absurd length") << ok + "Content-Length: 9000000000000000000\r\n\r\n"
                                       << block << QStringList() << "limit";
        QTest::newRow("two lengths") << ok + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab"
                                     << QByteArray() << QStringList() << "Content-Length";
        QTest::newRow("not UTF-8") << whole("{\"a\": \"\xFF\x1B[2J\"}") << QByteArray()
                                   << QStringList{"--expect", "$.a == 1"} << "not JSON";
        QTest::newRow("control codes") << whole("\x1B]0;x\x07\xC2\x9B") << QByteArray()
                                       << QStringList{"--expect", "body == 1"} << "body == 1";
    }
    void failsClearlyInLittleMemory()
    {
        QFETCH(QByteArray, opening);
        QFETCH(QByteArray, endless);
        QFETCH(QStringList, options);
        QFETCH(QString, message);
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::newConnection, this,
                [&] { serve(server.nextPendingConnection(), opening, endless); });

        // The cap is on data, since threads and libraries reserve far more than they use.
        const QString script =
            test::MemoryIsMeaningful ? u"ulimit -d 262144; exec \"$@\""_s : u"exec \"$@\""_s;
        QProcess program;
        program.setStandardOutputFile(QProcess::nullDevice());
        program.start(
            "/bin/bash",
            QStringList{"-c", script, "-", test::Program::Redial, "send",
                        u"http://127.0.0.1:%1/"_s.arg(server.serverPort())}
                + (options.contains("--retry") ? options : options + QStringList{"--retry", "none"}));
        QTRY_COMPARE_WITH_TIMEOUT(program.state(), QProcess::NotRunning, 60'000);
        const QString errors = QString::fromUtf8(program.readAllStandardError());
        QVERIFY2(program.exitStatus() == QProcess::NormalExit && program.exitCode() == 1, qPrintable(errors));
        QVERIFY2(errors.contains(message) && errors == withoutControlCodes(errors), qPrintable(errors));
    }
};

REDIAL_TEST(CliBadServerTest)

} // namespace redial

#include "cli_bad_server_test.moc"
