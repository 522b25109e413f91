#include "core/retry/explain.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

Plan planOfText(const QString &policy, const QString &script, const QByteArray &method = "GET")
{
    return makePlan(test::policyOf(policy), *FaultScript::parse(script, FaultScript::Use::Plan), method);
}

QString plannedWaits(const Plan &plan)
{
    QStringList waits;
    for (const TimeRange &wait : plan.waits)
        waits.append(durationText(wait.least)
                     + (wait.most == wait.least ? QString() : u'-' + durationText(wait.most)));
    return waits.join(u' ');
}

} // namespace

class PlanTest : public QObject
{
    Q_OBJECT

private slots:
    void playsTheScript_data()
    {
        for (const char *column : {"policy", "script", "waits", "ending"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char *policy, const char *script, const char *waits, const char *ending) {
            QTest::addRow("%s / %s", policy, script) << policy << script << waits << ending;
        };
        row("none", "503", "", "1 attempt in 0 s; stop: attempts-exhausted");
        row("exponential", "503", "1s-2s 2s-3s 4s-5s", "4 attempts in 7 s to 10 s; stop: attempts-exhausted");
        row("sliding", "503", "1s 2s 4s 8s 16s", "6 attempts in 31 s; stop: time-exhausted");
        row("for=3.5s", "503", "1s-2s 2s-3s", "Up to 3 attempts in 3 s to 3.5 s; stop: time-exhausted");
        row("jitter=decorrelated", "503*2,200", "1s-3s 1s-9s", "3 attempts in 2 s to 12 s; stop: success");
        row("linear", "close,drop-reply,refused,404", "1s 2s 3s", "4 attempts in 6 s; stop: not-retryable");
        row("fixed", "429 retry-after:2,200 delay:500ms", "2s", "2 attempts in 2.5 s; stop: success");
        row("fixed", "truncate retry-after:2,200", "2s", "2 attempts in 2 s; stop: success");
        row("fixed delay=250ms", "500,503 retry-after:date+3", "250ms 2.75s",
            "3 attempts in 3 s; stop: attempts-exhausted");
        row("fixed", "429 x-ratelimit-reset:epoch+4,200", "4s", "2 attempts in 4 s; stop: success");
        row("fixed", "503 retry-after:asctime-10,200", "1s", "2 attempts in 1 s; stop: success");
        row("fixed", "429 retry-after:900", "", "1 attempt in 0 s; stop: retry-after-too-long");
        row("scheduled", "hang", "3s", "2 attempts in 63 s; stop: time-exhausted");
        row("fixed deadline=40s", "hang", "1s", "2 attempts in 40 s; stop: time-exhausted");
        row("fixed timeout=2s", "trickle,200 delay:1s", "1s", "2 attempts in 4 s; stop: success");
        row("fixed timeout=none", "503,hang", "1s", "Still going on attempt 2 after 100 years");
    }
    void playsTheScript()
    {
        QFETCH(QString, policy);
        QFETCH(QString, script);
        const Plan plan = planOfText(policy, script);
        QTEST(plannedWaits(plan), "waits");
        QTEST(describeEnding(plan), "ending");
    }

    void scheduledFitsTwentyAttempts() { QCOMPARE(planOfText("scheduled", "503").attempts, 20); }

    void anUnsafeRequestIsRepeatedOnlyIfNotSent()
    {
        QCOMPARE(describeEnding(planOfText("fixed", "refused,reset", "POST")),
                 "2 attempts in 1 s; stop: unsafe-to-repeat");
    }

    void endlessPlansAreCutAtAHorizon()
    {
        const Plan endless = planOfText("fixed attempts=unlimited", "503");
        QCOMPARE(describeEnding(endless),
                 "Still going at the plan's horizon of 10,000 attempts, after 2 h 47 min");
        QCOMPARE(std::ssize(endless.waits), EndlessHorizon - 1);
        QCOMPARE(planOfText("fixed attempts=20000", "503").stop, StopReason::AttemptsExhausted);
        QCOMPARE(planOfText("scheduled every=0", "503").attempts, LongestHorizon);
    }

    void failurePlansIgnoreTheTriggers()
    {
        const Policy policy = test::policyOf("fixed on=none timeout=10s");
        QCOMPARE(describeRange(planForFailure(policy, 100).total), "2 s");
        QCOMPARE(describeDuration(worstCase(policy, planForFailure(policy, 100))), "32 s");
    }

    void forecastsFromTheMiddleOfARun()
    {
        using namespace std::chrono_literals;
        const Policy policy;
        QCOMPARE(forecastStarts(RetryMachine(policy, {1}), 10s, 9), (std::vector<Duration>{12500ms, 17s}));
        QCOMPARE(forecastStarts(RetryMachine(policy), 0s, 1), std::vector<Duration>{1500ms});
    }
};

REDIAL_TEST(PlanTest)

} // namespace redial

#include "plan_test.moc"
