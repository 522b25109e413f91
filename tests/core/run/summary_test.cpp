#include "core/run/summary.h"
#include "tests/support/recording_server.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace redial {

class SummaryTest : public QObject
{
    Q_OBJECT

private slots:
    void saysHowTheRunEnded_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QString>("sentence");
        QTest::addColumn<QString>("detail");
        QTest::addColumn<QString>("remedies");
        const auto row = [](const char *method, const char *script, const char *policy, const char *sentence,
                            const char *detail = "", const char *remedies = "") {
            QTest::addRow("%s %s; %s", method, script, policy)
                << method << script << policy << sentence << detail << remedies;
        };
        row("GET", "200", "none", "Succeeded on the first attempt in *");
        row("GET", "500,200", "fixed delay=0", "Succeeded on attempt 2 of 3 after *");
        row("GET", "503", "fixed delay=0",
            "Gave up after 3 attempts in *; the last ended with 503 Service Unavailable");
        row("GET", "404,200", "fixed delay=0", "Failed with 404 Not Found, which the policy does not retry",
            "", "Retry on 404");
        row("GET", "404 retry-after-ms:soon retry-after:0,200", "fixed delay=0 hint-bad=stop",
            "Failed with 404 Not Found, which the policy does not retry", "", "Retry on 404");
        row("GET", "close,200", "fixed delay=0 on=503", "Failed with reset, which the policy does not retry",
            "The server closed the connection before it answered", "Retry on reset");
        row("GET", "302 location:/", "fixed", "Failed (redirect), which another attempt would not mend",
            "Over 20 redirects; they may form a loop");
        row("GET", "429 retry-after:200", "fixed deadline=60s",
            "Out of time after 1 attempt: the server asked for 3 min 20 s, which would reach the * deadline");
        row("GET", "429 retry-after-ms:20,200", "fixed delay=0 max-retry-after=10ms",
            "Stopped: the server asked for 20 ms, over the max-retry-after of 10 ms", "", "Allow that wait");
        row("POST", "500,200", "fixed delay=0", "Not repeated: the server may have applied this POST",
            "It answered 500 Internal Server Error", "Retry anyway, Add an idempotency key");
        row("POST", "429,200", "fixed delay=0 unsafe=never", "Not repeated: the policy never repeats a POST",
            "It answered 429 Too Many Requests", "Retry anyway");
        row("POST", "close", "none", "Not repeated: the server may have applied this POST",
            "The server closed the connection before it answered");
        row("POST", "close", "none unsafe=always", "Failed with reset; retries are off",
            "The server closed the connection before it answered. The POST may have been applied");
    }

    void saysHowTheRunEnded()
    {
        QFETCH(QString, method);
        QFETCH(QString, script);
        QFETCH(QString, policy);
        QFETCH(QString, sentence);
        test::RecordingServer server(script);
        const Request request = test::requestTo(server.url(), method);
        const RunRecord record = test::runToEnd(request, policy);

        const Summary summary = summarize(record);

        QVERIFY2(
            QRegularExpression::fromWildcard(sentence, Qt::CaseSensitive).match(summary.sentence).hasMatch(),
            qPrintable(summary.sentence));
        QTEST(summary.detail, "detail");
        QStringList remedies;
        for (const Remedy remedy : summary.remedies) {
            remedies.append(describeRemedy(remedy, record));
            const PolicyChange change = changeFor(remedy, record);
            server.play(script);
            QVERIFY(test::runToEnd(request, withPolicyKey(policy, change.key, change.value)).succeeded());
        }
        QTEST(remedies.join(u", "), "remedies");
    }

    void aVerdictDoesNotHideTheRemedyForACutResponse()
    {
        RunRecord record(*parsePolicy("fixed on=503 verdict-header=x-should-retry"), 1);
        const Outcome outcome{.status = 200, .failure = FailureKind::Truncated, .verdict = true};
        const Decision decision = RetryMachine(record.policy()).decide({}, outcome, LeastDraw);
        record.update({.number = 1, .outcome = outcome, .decision = decision});
        record.finish(StopReason::NotRetryable, {});
        QVERIFY(summarize(record).remedies.contains(Remedy::RetryOnThis));
    }

    void describesARunUnderWay()
    {
        using std::chrono::milliseconds;
        RunRecord record({}, 0);
        record.update({.number = 1});
        QCOMPARE(describeProgress(record, milliseconds(300)), u"Attempt 1 of 4 in flight for 0.3 s"_s);

        record.update(
            {.number = 1, .end = milliseconds(500), .decision = Decision{.wait = milliseconds(2000)}});
        QCOMPARE(describeProgress(record, milliseconds(1300)), u"Attempt 2 of 4 starts in 1.2 s"_s);
        QCOMPARE(describeProgress(record, milliseconds(2600)), u"Attempt 2 of 4 starts in 0.0 s"_s);

        record.finish(StopReason::Cancelled, milliseconds(600));
        QCOMPARE(summarize(record).sentence, u"Cancelled after 1 attempt in 600 ms"_s);
        QVERIFY(reasonAfter(*record.find(1), record).endsWith(u"cancelled while waiting"));
    }
};

REDIAL_TEST(SummaryTest)

} // namespace redial

#include "summary_test.moc"
