#include "core/audit/inference.h"
#include "core/retry/backoff.h"
#include "core/retry/policy_text.h"
#include "tests/core/audit/scripted_call.h"
#include "tests/support/suite.h"

namespace redial {

class InferenceTest : public QObject
{
    Q_OBJECT

    /// As a real client would, each wait up to 3 ms late.
    static Call play(const QString &text, Random &random)
    {
        const Policy policy = *parsePolicy(text);
        QList<double> waits;
        for (qint64 retry = 0; retry + 1 < *policy.attempts; ++retry)
            waits.append(toMilliseconds(backoffFor(policy, retry, {}, random.draw()).drawn)
                         + 3 * random.draw().unit);
        return test::callWithWaits(waits);
    }

private slots:
    void namesTheBackoff_data()
    {
        QTest::addColumn<QList<double>>("waits");
        QTest::addColumn<QString>("description");
        QTest::addColumn<QString>("policy");
        const auto row = [](const QList<double> &waits, const QString &description, const QString &policy) {
            QTest::addRow("%s", qPrintable(description)) << waits << description << policy;
        };
        row({1001, 2002, 4004}, "exponential, 1 s x 2, no jitter", "exponential jitter=none");
        row({112, 311, 913}, "exponential, 100 ms x 3, no jitter",
            "exponential delay=100ms factor=3 jitter=none");
        row({501, 1001, 2002, 3003, 3002}, "exponential, 500 ms x 2 up to 3 s, no jitter",
            "exponential attempts=6 delay=500ms max-delay=3s jitter=none");
        row({251, 252, 251}, "fixed, 250 ms, no jitter", "fixed attempts=4 delay=250ms");
        row({331, 331, 332, 331}, "fixed, 330 ms, no jitter", "fixed attempts=5 delay=330ms");
        row({201, 201, 390, 202, 201, 201}, "fixed, 200 ms, no jitter", "fixed attempts=7 delay=200ms");
        row({1001, 2001, 3002}, "linear, 1 s + 1 s, no jitter", "linear");
        row({1, 2002, 4004}, "at once, then exponential, 2 s x 2, no jitter", "scheduled waits=0,2s,4s");
        row({0.4, 0.3}, "none: it retries at once", "fixed delay=0");
        row({14, 17, 13}, "none: it retries at once", "fixed attempts=4 delay=0");
        row({}, "no retry to judge by", "");
        row({0.3}, "too little evidence: 1 wait of its own, where 3 are needed", "");
        row({1000, 2000}, "too little evidence: 2 waits of its own, where 3 are needed", "");
        row({1400, 2100, 4900},
            "too little evidence: its 3 waits fit no exact schedule, and jitter takes 4 to estimate", "");
        row({1400, 2100, 4900, 8500},
            "about exponential, 1 s x 2, up to 1 s of jitter (an estimate from 4 waits)",
            "exponential attempts=5");
    }
    void namesTheBackoff()
    {
        QFETCH(QList<double>, waits);
        const Inference inference = inferBackoff(test::callWithWaits(waits));
        QTEST(inference.description, "description");
        QTEST(inference.policy, "policy");
    }

    void waitsThatAreAlikeAreNeverCalledExponential()
    {
        QVERIFY(inferBackoff(test::callWithWaits({213, 202, 202, 206}))
                    .description.startsWith("about fixed, 200 ms"));
    }

    void aWaitThatTheServerSetIsNoEvidence()
    {
        const LabAttempt hinted{.status = 429, .hint = {std::chrono::seconds(1), HintHeader::RetryAfter}};
        QCOMPARE(inferBackoff(test::callWithWaits({1001, 1001, 1001}, {hinted})).kind,
                 Inference::Kind::Unknown);
        QCOMPARE(inferBackoff(
                     test::callWithWaits({101, 1001, 401, 801}, {{.status = 503}, hinted, {.status = 503}}))
                     .policy,
                 "exponential attempts=5 delay=100ms jitter=none");
        QCOMPARE(inferBackoff(test::callWithWaits({101, 101, 101}, {hinted})).policy,
                 "fixed attempts=4 delay=100ms retry-after=ignore");
    }

    void aLibrarysOwnResendIsNoEvidence()
    {
        const LabAttempt failed{.status = 503};
        const LabAttempt lost{.failure = FailureKind::Reset, .isOnKeptConnection = true};
        QCOMPARE(
            inferBackoff(test::callWithWaits({1001, 2001, 0.3, 4001}, {failed, failed, lost, failed})).policy,
            "exponential jitter=none");
    }

    void waitsAfterAnOutageAreNoEvidence()
    {
        const Call call = test::callWithWaits(
            {100, 1400, 1600, 3200},
            {{.status = 503}, {.status = 503}, {.status = 503, .followsOutage = true}, {.status = 503}});
        QCOMPARE(ownWaitsOf(call).size(), 1U);
    }

    void aScheduleIsFoundThroughNoise_data()
    {
        QTest::addColumn<QString>("policy");
        for (const char *policy :
             {"fixed attempts=4 delay=100ms", "fixed attempts=9 delay=3s", "linear delay=200ms step=200ms",
              "exponential delay=50ms jitter=none", "exponential delay=250ms jitter=none",
              "exponential delay=300ms factor=1.5 jitter=none", "exponential attempts=9 jitter=none"})
            QTest::newRow(policy) << QString::fromLatin1(policy);
    }
    void aScheduleIsFoundThroughNoise()
    {
        QFETCH(QString, policy);
        Random random(1);
        for (int trial = 0; trial < 100; ++trial)
            QCOMPARE(inferBackoff(play(policy, random)).policy, policy);
    }

    void jitterIsSeldomTakenForNone_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<int>("mostInAThousand");
        QTest::newRow("the default") << "exponential" << 0;
        QTest::newRow("full") << "exponential jitter=full" << 1;
        QTest::newRow("full, short") << "exponential delay=100ms jitter=full" << 18;
        QTest::newRow("full, short, 5 waits") << "exponential attempts=6 delay=100ms jitter=full" << 0;
        QTest::newRow("equal") << "exponential jitter=equal" << 0;
        QTest::newRow("spread") << "exponential jitter=spread:20%" << 2;
    }
    void jitterIsSeldomTakenForNone()
    {
        QFETCH(QString, policy);
        QFETCH(int, mostInAThousand);
        Random random(2);
        int mistakes = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            const Inference::Kind kind = inferBackoff(play(policy, random)).kind;
            mistakes += kind == Inference::Kind::Exact || kind == Inference::Kind::Immediate ? 1 : 0;
        }
        QVERIFY2(mistakes <= mostInAThousand, qPrintable(QString::number(mistakes)));
    }

    void anEstimateIsAPolicyThatCouldHaveMadeTheWaits()
    {
        const QString truth = "exponential attempts=9 delay=100ms jitter=equal";
        Random random(3);
        int right = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const Inference inference = inferBackoff(play(truth, random));
            QCOMPARE(inference.kind, Inference::Kind::Estimate);
            QVERIFY(parsePolicy(inference.policy));
            right += inference.policy == truth ? 1 : 0;
        }
        QVERIFY2(right >= 70, qPrintable(QString::number(right)));
    }
};

REDIAL_TEST(InferenceTest)

} // namespace redial

#include "inference_test.moc"
