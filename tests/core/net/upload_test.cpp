#include "core/base/files.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace redial {

class UploadTest : public QObject
{
    Q_OBJECT

    using Then = test::RawReply::Then;

    QString path() const { return m_folder.filePath("upload.txt"); }

    Request putFile(const QString &url, const QByteArray &content, qint64 paddedSize = 0) const
    {
        if (writeFile(path(), content) || !QFile::resize(path(), std::max(content.size(), paddedSize)))
            qFatal("cannot write %s", qPrintable(path()));
        return test::prepared(
            {.method = "PUT", .url = url, .body = {.kind = BodyKind::File, .path = path()}});
    }

    QTemporaryDir m_folder;

private slots:
    void everyAttemptCarriesTheWholeFile_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::newRow("http") << test::Scheme::Http;
        QTest::newRow("https") << test::Scheme::Https;
    }

    void everyAttemptCarriesTheWholeFile()
    {
        QFETCH(test::Scheme, scheme);
        test::RawServer server({test::RawReply::whole(503), test::RawReply::whole(200)}, scheme);
        const QByteArray content = "0123456789a"_ba.repeated(1 << 20);

        const RunRecord record = test::runToEnd(putFile(server.url(), content), "fixed delay=0");

        QCOMPARE(test::outcomesOf(record), u"503,200"_s);
        for (const ReceivedRequest &request : server.requests()) {
            QCOMPARE(request.bodySize, content.size());
            QCOMPARE(request.body, content.first(RequestReader::MostBodyKept));
        }
    }

    void multipartJoinsTextAndFiles()
    {
        test::RecordingServer server;
        QVERIFY(!writeFile(path(), "from disk"));
        const BodySpec body{.kind = BodyKind::Multipart,
                            .fields = {{"a", "1"}, {.name = "f", .value = path(), .isFile = true}}};

        QVERIFY(test::runToEnd(test::prepared({.method = "POST", .url = server.url(), .body = body}))
                    .succeeded());

        const QByteArray boundary = server.request(0).headers.value("Content-Type")->split('=').last();
        QCOMPARE(server.request(0).body.replace(boundary, "B"),
                 "--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n"
                 "--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"upload.txt\"\r\n"
                 "Content-Type: text/plain\r\n\r\nfrom disk\r\n--B--\r\n");
    }

    void changedFileIsNotSent()
    {
        test::RecordingServer server("503");
        Client client;
        Run *run = test::startRun(client, putFile(server.url(), "first"), "fixed delay=1h");
        QVERIFY(test::eventually([run] { return run->record().find(1) && run->record().find(1)->wait(); }));

        QVERIFY(!writeFile(path(), "the second"));
        run->retryNow();

        const RunRecord record = test::awaitRun(run);
        QCOMPARE(test::outcomesOf(record), u"503,file"_s);
        QVERIFY(!test::lastHopOf(record).sent);
        QCOMPARE(server.count(), 1);
    }

    void fileThatShrinksFailsTheAttempt()
    {
        test::RawServer server({test::RawReply::whole(200)});
        connect(&server, &QTcpServer::newConnection, this, [this] { QFile::resize(path(), 1); });

        QCOMPARE(test::outcomesOf(test::runToEnd(putFile(server.url(), "", 256 << 20))), u"file"_s);
        QVERIFY(server.requests().isEmpty());
    }

    void expectContinueIsAnswered()
    {
        test::RecordingServer server;
        Request request = putFile(server.url(), "", 2 << 20);
        request.headers.append("Expect", "100-continue");

        QCOMPARE(test::outcomesOf(test::runToEnd(request)), u"200"_s);
        QCOMPARE(server.request(0).bodySize, 2 << 20);
    }

    void earlyAnswerIsShown_data()
    {
        QTest::addColumn<test::Scheme>("scheme");
        QTest::addColumn<Then>("then");
        QTest::newRow("http close") << test::Scheme::Http << Then::Close;
        QTest::newRow("http reset") << test::Scheme::Http << Then::Reset;

        QTest::newRow("https reset") << test::Scheme::Https << Then::Reset;
    }

    void earlyAnswerIsShown()
    {
        QFETCH(test::Scheme, scheme);
        QFETCH(Then, then);
        test::RawServer server(
            {{test::RawReply::whole(413, "", "too big").bytes, then, true}, test::RawReply::whole(200)},
            scheme);
        Client client;

        const RunRecord record = test::runToEnd(client, putFile(server.url(), "", 40 << 20));

        QCOMPARE(test::outcomesOf(record), u"413"_s);
        QCOMPARE(test::bodyOf(record), "too big");
        QCOMPARE(test::outcomesOf(test::runToEnd(client, test::requestTo(server.url()))), u"200"_s);
        QCOMPARE(server.requests().size(), 2);
    }

    void uploadCutByTheServerIsNotSentAgain_data() { everyAttemptCarriesTheWholeFile_data(); }

    void uploadCutByTheServerIsNotSentAgain()
    {
        QFETCH(test::Scheme, scheme);
        test::RawServer server({test::RawReply::whole(200), {.then = Then::Reset, .early = true}}, scheme);
        Client client;
        QVERIFY(test::runToEnd(client, test::requestTo(server.url())).succeeded());

        const RunRecord record = test::runToEnd(client, putFile(server.url(), "", 40 << 20));

        QCOMPARE(test::outcomesOf(record), u"reset"_s);
        QVERIFY(test::lastHopOf(record).sent);
        QCOMPARE(server.acceptedCount(), 1);
    }
};

REDIAL_TEST(UploadTest)

} // namespace redial

#include "upload_test.moc"
