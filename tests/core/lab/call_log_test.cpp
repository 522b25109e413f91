#include "tests/support/bare_client.h"
#include "tests/support/running_lab.h"
#include "tests/support/sending.h"
#include "tests/support/suite.h"

namespace redial {

class CallLogTest : public QObject
{
    Q_OBJECT

    /// A log on a clock that the test sets.
    struct Stage {
        CallLog log;
        Clock::time_point origin = Clock::now();

        Ticket attempt(int milliseconds, int status, const Ticket &previous = {},
                       const QByteArray &target = "/")
        {
            const ReceivedRequest request{.method = "GET", .target = target};
            const Clock::time_point time = origin + std::chrono::milliseconds(milliseconds);
            const Ticket ticket =
                log.begin(request, request.fingerprint(), {.time = time, .previous = previous});
            log.end(ticket, {status}, time);
            return ticket;
        }
        QList<Call> calls() { return log.takeSnapshot().calls; }
    };

    const QByteArray m_get = test::requestBytes("GET /");

private slots:
    void requestsInFlightTogetherAreCallsOfTheirOwn()
    {
        test::RunningLab lab("script = hang");
        const test::BareClient first(lab.port(), m_get);
        const test::BareClient second(lab.port(), m_get);
        QTRY_COMPARE(lab.calls(), "hang | hang");
    }

    void aCallerKeepsItsCallByItsConnection()
    {
        test::RunningLab lab("script = 503, 500, 200");
        test::BareClient first(lab.port());
        test::BareClient second(lab.port());
        // Until the lab has both connections.
        QCOMPARE(lab.statuses(1, "GET /other"), "503");
        first.write(m_get);
        second.write(m_get);
        QVERIFY(first.receives("}") && second.receives("}"));
        second.write(m_get + m_get);
        first.write(m_get);
        QTRY_COMPARE(first.statuses() + ' ' + second.statuses(), "503,500 503,500,200");
    }

    void aHeaderTellsCallersApart()
    {
        test::RunningLab lab("script = 503, 200");
        for (const char *caller : {"a", "b", "b", "a"})
            lab.ask("GET /", "Lab-Caller: "_ba + caller + "\r\n");
        QCOMPARE(lab.calls(), "503,200 | 503,200");
    }

    void callersThatWereTakenForOneAreNotJudged()
    {
        Stage stage;
        const Ticket first = stage.attempt(0, 503);
        stage.attempt(1, 503);
        stage.attempt(2, 503);
        QVERIFY(!stage.calls().first().isMixed);
        stage.attempt(1000, 503, first);
        QVERIFY(stage.calls().first().isMixed);
        QCOMPARE(Audit(stage.log.takeSnapshot(), {}).findings().size(), 0);
    }

    void aKeyThatComesBackShowsTwoCallers()
    {
        test::RunningLab lab("script = 503");
        for (const char *key : {"a", "b", "a"})
            lab.ask("POST /", "Idempotency-Key: "_ba + key + "\r\n");
        QCOMPARE(lab.rules(), "");
    }

    void callersWithKeysOfTheirOwnAreNotBlamed()
    {
        test::RunningLab lab("script = 503*2, 201");
        for (const char *key : {"a", "b", "c", "a", "b", "a", "b"})
            lab.ask("POST /", "Idempotency-Key: "_ba + key + "\r\n");
        QCOMPARE(lab.calls(), "503,503,201 | 503,201 | 503,201");
        QCOMPARE(lab.rules(), "");
        QVERIFY(lab.audit().caveat().startsWith(u"3 calls could not be judged"));
    }

    void aKeyThatWasKeptEndsWithItsCall()
    {
        test::RunningLab lab("script = 503");
        for (const char *key : {"a", "a", "b", "b"})
            lab.ask("POST /", "Idempotency-Key: "_ba + key + "\r\n");
        QCOMPARE(lab.calls(), "503,503 | 503,503");
        QCOMPARE(lab.audit().mixedCalls(), 0);
    }

    void anyCredentialCanBeRenewed()
    {
        test::RunningLab lab("script = 401, 200");
        for (const char *token : {"old", "new"})
            lab.ask("GET /", "X-Auth-Token: "_ba + token + "\r\n");
        QCOMPARE(lab.rules(), "");
    }

    void aCallThatWasGivenUpIsNotResumedMuchLater()
    {
        Stage stage;
        stage.attempt(0, 503);
        stage.attempt(240'000, 503);
        stage.attempt(600'000, 503);
        QCOMPARE(stage.calls().size(), 2);
    }

    void aNewBoundaryIsTheSameBody()
    {
        test::RunningLab lab("script = 503, 200");
        const QByteArray large(2 * RequestReader::MostBodyKept, 'x');
        const auto upload = [&lab](const QByteArray &boundary, const QByteArray &content) {
            lab.ask("POST /", "Content-Type: multipart/form-data; boundary=" + boundary + "\r\n",
                    "--" + boundary + "\r\n\r\n" + content + "\r\n--" + boundary + "--");
        };
        upload("one", large + 'a');
        upload("two", large + 'b');
        upload("six", large + 'a');
        QCOMPARE(lab.calls(), "503,200 | 503");
    }

    void aFloodOfSuccessesPushesOutNoRetry()
    {
        Stage stage;
        stage.attempt(0, 503, {}, "/retried");
        for (int number = 0; number < 4 * CallLog::MostPlainCalls; ++number)
            stage.attempt(1, 200);
        QCOMPARE(stage.attempt(2, 200, {}, "/retried").attempt, 1);
        QCOMPARE(stage.calls().size(), CallLog::MostPlainCalls + 1);
    }

    void findingsOutliveTheirCalls()
    {
        Stage stage;
        stage.attempt(0, 404, {}, "/gone");
        stage.attempt(1000, 404, {}, "/gone");
        Audit audit(stage.log.takeSnapshot(), {});
        for (int round = 0; round < 3; ++round) {
            for (int number = 0; number < CallLog::MostOtherCalls; ++number)
                stage.attempt(2000, 503, {}, QByteArray::number(round * 100'000 + number));
            audit = Audit(stage.log.takeSnapshot(), audit);
        }
        QCOMPARE(audit.calls().size(), CallLog::MostOtherCalls);
        QCOMPARE(audit.findings().value(AuditRule::RetriedPermanentError).count, 1);
    }

    void aCallCanLeaveTheLogWhileInFlight()
    {
        Stage stage;
        const ReceivedRequest request{.method = "GET", .target = "/slow"};
        const Ticket slow = stage.log.begin(request, request.fingerprint(), {.time = stage.origin});
        for (int number = 0; number < CallLog::MostOtherCalls; ++number)
            stage.attempt(1, 404, {}, QByteArray::number(number));
        stage.log.noteAction(slow, FaultAction::Respond, AnswerCause::Script, false);
        stage.log.end(slow, {200}, stage.origin);
        QCOMPARE(stage.calls().size(), CallLog::MostOtherCalls);
    }

    void aLongCallIsCountedWhole()
    {
        Stage stage;
        for (int number = 0; number < 3 * Call::MostKept; ++number)
            stage.attempt(number, 503);
        const Call call = stage.calls().first();
        QCOMPARE(call.attemptCount, 3 * Call::MostKept);
        QCOMPARE(call.attempts.size(), Call::MostKept);
    }
};

REDIAL_TEST(CallLogTest)

} // namespace redial

#include "call_log_test.moc"
