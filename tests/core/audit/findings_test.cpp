#include "core/audit/call_text.h"
#include "core/audit/findings.h"
#include "tests/core/audit/scripted_call.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class FindingsTest : public QObject
{
    Q_OBJECT

    static ServerHint retryAfter(double seconds) { return {fromSeconds(seconds), HintHeader::RetryAfter}; }

    static QString rulesOf(const QByteArray &method, const QList<LabAttempt> &answers,
                           const QList<double> &waits = {1234})
    {
        Call call = test::callWithWaits(waits, answers);
        call.method = method;
        QStringList names;
        for (const Finding &finding : findingsIn(call, inferBackoff(call), LabRules().mostAttempts))
            names.append(nameOf(AuditRuleNames, finding.rule));
        return names.join(u',');
    }

private slots:
    void aWriteIsRepeatedOnlyWhereItWasNotApplied()
    {
        for (const LabAttempt &doubtful : {LabAttempt{.status = 500},
                                           {.status = 503},
                                           {.failure = FailureKind::Reset},
                                           {.failure = FailureKind::Timeout},
                                           {.status = 200, .failure = FailureKind::Truncated}}) {
            QCOMPARE(rulesOf("POST", {doubtful}), "unsafe-repeat");
            QCOMPARE(rulesOf("PUT", {doubtful}), "");
        }
        QCOMPARE(rulesOf("POST", {{.status = 500, .key = 1}}), "");
        QCOMPARE(rulesOf("PATCH", {{.status = 500}, {.status = 200, .key = 1}}), "unsafe-repeat");
        for (const LabAttempt &turnedAway :
             {LabAttempt{.status = 429}, {.status = 408}, {.status = 503, .hint = retryAfter(0)}})
            QCOMPARE(rulesOf("POST", {turnedAway}), "");
    }

    void aMixedCallIsBlamedOnlyForWhatIsSure()
    {
        for (const bool isSure : {false, true}) {
            Call call = test::callWithWaits({1, 1, 1},
                                            {{.status = 503}, {.status = 503, .followsOwnFailure = isSure}});
            call.method = "POST";
            call.isMixed = true;
            QCOMPARE(findingsIn(call, inferBackoff(call), 20).size(), isSure ? 1 : 0);
        }
    }

    void aKeyStaysTheSame()
    {
        QCOMPARE(rulesOf("POST", {{.status = 500, .key = 1}, {.key = 2}}), "key-changed");
        QCOMPARE(rulesOf("POST", {{.status = 500, .key = 1}, {}}), "key-changed");
        QCOMPARE(rulesOf("POST", {{.cause = AnswerCause::KeyReused, .status = 422, .key = 1}, {.key = 2}}),
                 "");
    }

    void retryAfterIsAFloor()
    {
        QCOMPARE(rulesOf("GET", {{.status = 429, .hint = retryAfter(2)}}, {1800}), "retry-after-ignored");
        QCOMPARE(rulesOf("GET", {{.status = 429, .hint = retryAfter(2)}}, {1950}), "");
        QCOMPARE(rulesOf("GET", {{.status = 503, .hint = retryAfter(2.7)}}, {2001}), "");
        QCOMPARE(rulesOf("GET", {{.status = 429, .hint = retryAfter(0)}}, {1, 1, 1}), "");
    }

    void onlyWhatCanPassIsRetried()
    {
        for (const int status : {400, 401, 403, 404, 422, 501})
            QCOMPARE(rulesOf("POST", {{.status = status, .key = 1}}), "retried-permanent-error");
        for (const int status : {408, 409, 425, 429, 500, 504})
            QCOMPARE(rulesOf("GET", {{.status = status}}), "");
        QCOMPARE(rulesOf("POST", {{.status = 401, .credentials = 1}, {.credentials = 2}}), "");
        QCOMPARE(rulesOf("GET", {{.status = 403, .hint = retryAfter(1)}}), "");
    }

    void waitsAreJudged()
    {
        QCOMPARE(rulesOf("GET", {{.status = 503}}, {1, 1, 1}), "no-backoff");
        QCOMPARE(rulesOf("GET", {{.status = 503}}, {100, 200}), "");
        QCOMPARE(rulesOf("GET", {{.status = 503}}, {100, 200, 400}), "no-jitter");
        QCOMPARE(rulesOf("GET", {{.status = 503}}, QList<double>(19, 3000)), "no-jitter");
        QCOMPARE(rulesOf("GET", {{.status = 503}}, QList<double>(20, 3000)), "unbounded,no-jitter");
    }

    void redialItselfGetsNoFinding()
    {
        test::RunningLab lab("script = 503, reset, drop-reply, 429 retry-after-ms:150, 500, 201");
        const RunRecord record = test::runToEnd(
            test::requestTo(lab.url(), "POST"),
            "exponential attempts=6 delay=30ms jitter=add:400ms idempotency-key=auto", {.seed = 1});
        QVERIFY(record.succeeded());
        QCOMPARE(lab.rules(), "");
        QCOMPARE(lab.audit().summary(), "1 call, 6 attempts, 1 effect");
    }

    void theLogMasksCredentials()
    {
        test::RunningLab lab("");
        lab.ask("GET /u/canary-1?api%5Fkey=canary-2&page=2&X-Amz-Signature=canary-3",
                "Authorization: Bearer canary-1\r\nCookie: s=canary-4\r\nReferer: "
                "http://u:canary-6@h/a;jsessionid=canary-7?token=canary-5#access_token=canary-8\r\n");
        const Call call = lab.audit().calls().first()->call;
        QCOMPARE(shownTarget(call), u"/u/••••?api%5Fkey=••••&page=2&X-Amz-Signature=••••"_s);
        const QByteArray headers = test::linesOf(shownHeaders(call)).join();
        QVERIFY2(!headers.contains("canary") && headers.contains("Bearer"), headers.constData());
    }
};

REDIAL_TEST(FindingsTest)

} // namespace redial

#include "findings_test.moc"
