#include "core/run/report.h"
#include "tests/support/raw_server.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace redial {

class ReportTest : public QObject
{
    Q_OBJECT

    static QByteArray written(bool (*write)(QIODevice &, const RunRecord &), const RunRecord &record)
    {
        QBuffer buffer;
        return buffer.open(QIODevice::WriteOnly) && write(buffer, record) ? buffer.data() : QByteArray();
    }

    static QJsonDocument jsonOf(const RunRecord &record)
    {
        return QJsonDocument::fromJson(written(writeJsonReport, record));
    }

private slots:
    void jsonListsEveryAttempt()
    {
        test::RecordingServer server("reset,200 x-a:1 body:fine");
        const QJsonDocument report =
            jsonOf(test::runToEnd(test::requestTo(server.url()), "fixed delay=5ms", {.seed = 7}));

        QCOMPARE(report["outcome"], "succeeded");
        QCOMPARE(report["stop"], "success");
        QCOMPARE(report["seed"], 7);
        const QJsonValue first = report["attempts"][0];
        QCOMPARE(first["status"], QJsonValue::Null);
        QCOMPARE(first["error"], "reset");
        QCOMPARE(first["wait_ms"], 5);
        QCOMPARE(first["hops"][0]["sent"], true);
        const QJsonValue second = report["attempts"][1];
        QCOMPARE(second["number"], 2);
        QCOMPARE(second["error"], QJsonValue::Null);
        QCOMPARE(second["wait_ms"], QJsonValue::Null);
        QVERIFY(second["start_ms"].toDouble() >= 5);
        QCOMPARE(report["response"]["headers"][0], QJsonArray({"x-a", "1"}));
        QCOMPARE(report["response"]["body"], "fine");
    }

    void cutResponseIsNoResponse()
    {
        test::RecordingServer server("truncate");
        const QJsonDocument report = jsonOf(test::runToEnd(test::requestTo(server.url())));

        QCOMPARE(report["outcome"], "failed");
        QCOMPARE(report["response"], QJsonValue::Null);
    }

    void bodySurvivesAsItCame_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("encoding");
        QTest::newRow("empty") << QByteArray() << "utf-8";
        QTest::newRow("escapes") << "a\"\\\n\0\x1b"_ba
                                 << "utf-8";
        QTest::newRow("characters across chunks") << "a" + u"€"_s.toUtf8().repeated(500'000) << "utf-8";
        QTest::newRow("cut character") << "a\xe2\x82"_ba
                                       << "base64";
        QTest::newRow("binary") << "\xff\0\1\2\3"_ba.repeated(300'000) << "base64";
    }

    void bodySurvivesAsItCame()
    {
        QFETCH(QByteArray, body);
        QFETCH(QString, encoding);
        test::RawServer server({test::RawReply::whole(200, "X-Latin: \xe9\r\n", body)});

        const QJsonValue response = jsonOf(test::runToEnd(test::requestTo(server.url())))["response"];

        QCOMPARE(response["body_encoding"].toString(), encoding);
        QCOMPARE(response["body"].toString().toUtf8(), encoding == u"base64" ? body.toBase64() : body);
    }

    void csvHasARowForEachAttempt()
    {
        test::RecordingServer server("503,200");
        const RunRecord record = test::runToEnd(test::requestTo(server.url()), "fixed delay=5ms");

        const QStringList rows = QString::fromUtf8(written(writeCsvReport, record)).split(u"\r\n"_s);

        QCOMPARE(rows.size(), 4);
        QCOMPARE(
            rows[0],
            u"attempt,start_ms,duration_ms,status,error,reused_connection,planned_wait_ms,actual_wait_ms,reason"_s);
        QCOMPARE(rows[1].section(u',', 3, 6), u"503,,false,5"_s);
        QVERIFY(rows[1].section(u',', 7, 7).toDouble() >= 5);
        QCOMPARE(rows[2].section(u',', 3), u"200,,true,,,\"succeeded\""_s);
    }

    void credentialsAreInNoReport()
    {
        test::RecordingServer server("204");
        const QString url = server.url("/?token=canary").replace("://", "://canary:canary@");
        const RunRecord record = test::runToEnd(test::requestTo(url, "GET", {{"X-Key", "canary"}}));

        const QByteArray reports = written(writeJsonReport, record) + written(writeCsvReport, record);
        QVERIFY(reports.contains("127.0.0.1"));
        QVERIFY(!reports.contains("canary"));
    }

    void failedWriteIsReported()
    {
        test::RecordingServer server;
        const RunRecord record = test::runToEnd(test::requestTo(server.url()));
        QFile full("/dev/full");
        QVERIFY(full.open(QIODevice::WriteOnly | QIODevice::Unbuffered));

        QVERIFY(!writeJsonReport(full, record));
        QVERIFY(!writeCsvReport(full, record));
    }
};

REDIAL_TEST(ReportTest)

} // namespace redial

#include "report_test.moc"
