#include "core/base/text.h"
#include "core/checks/capture.h"
#include "tests/support/suite.h"

namespace redial::test {

class CaptureTest : public QObject
{
    Q_OBJECT

    static CheckReport reportOf(const QString &text, const QByteArray &json, int status = 200)
    {
        const auto body = std::make_shared<BodyStore>();
        if (body->append(json))
            return {};
        return evaluateChecks({Capture::parse(text)->asCheck()},
                              {{status, {{"ETag", "\"a\""}}, body}, {}, 2});
    }

private slots:
    void takes_data()
    {
        QTest::addColumn<QString>("found");
        QTest::newRow("v = $.id") << "9007199254740993";
        QTest::newRow("v=$.s") << "a\"é";
        QTest::newRow("v = $.o") << "{\"z\":2.0,\"a\":[null,\"\\n\",{}]}";
        QTest::newRow("v = $.o.a[0,1]") << "[null,\"\\n\"]";
        QTest::newRow("v = $..z") << "2.0";
        QTest::newRow("v = header etag") << "\"a\"";
        QTest::newRow("v = Status") << "200";
        QTest::newRow("v = attempts") << "2";
        QTest::newRow("v = $.gone") << "failed: nothing at that path";
        QTest::newRow("v = header Gone") << "failed: no such header";
    }
    void takes()
    {
        const QByteArray json = "{\"id\": 9007199254740993, \"s\": \"a\\\"\\u00e9\", \"o\": {\"z\": 2.0, "
                                "\"a\": [null, \"\\n\", {}]}}";
        const CheckResult result =
            reportOf(QString::fromUtf8(QTest::currentDataTag()), json).results.value(0);
        QTEST(result.passed ? result.captured->text : u"failed: "_s + result.actual, "found");
    }

    void takesAnyDepth()
    {
        const QByteArray deep = QByteArray(100'000, '[') + QByteArray(100'000, ']');
        QCOMPARE(reportOf("v = $", deep).results.first().captured->text.toUtf8(), deep);
    }

    void aCapturedStatusIsNotAnExpectedOne()
    {
        QVERIFY(!reportOf("v = status", "", 500).digest.statusExpected);
    }

    void showsNoPartOfWhatMayBeASecret()
    {
        QCOMPARE(reportOf("id = $", "\"abc\"").results.first().actual, "\"abc\"");
        QCOMPARE(reportOf("token = $", "\"abc\"").results.first().actual, "a value of 3 characters");
        QCOMPARE(reportOf("t = body", QByteArray(300, 'x')).results.first().actual,
                 "a value of 300 characters");
        QVERIFY(!soundsSecret("nextPageToken") && !soundsSecret("shipping") && soundsSecret("DB_PASSWORD"));
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("$.id") << "A capture is a name";
        QTest::newRow("a b = $.id") << "cannot name a variable";
        QTest::newRow("a =") << "needs a subject";
        QTest::newRow("a = stats") << "did you mean status?";
        QTest::newRow("a = $.id == 1") << "ends with its subject";
    }
    void refuses()
    {
        QFETCH(QString, message);
        const Result<Capture> capture = Capture::parse(QString::fromUtf8(QTest::currentDataTag()));
        QVERIFY(!capture);
        QVERIFY2(capture.error().message.contains(message), qPrintable(capture.error().message));
    }
};

REDIAL_TEST(CaptureTest)

} // namespace redial::test

#include "capture_test.moc"
