#include "core/retry/critique.h"
#include "core/retry/plan.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {

class GuardTest : public QObject
{
    Q_OBJECT

    /// Of calls made in turn, to a server that always gives that status.
    static int attemptsOf(const Policy &policy, RetryGuard &guard, int calls, int status)
    {
        int attempts = 0;
        for (int call = 0; call < calls; ++call) {
            RetryMachine machine(policy);
            do
                ++attempts;
            while (!machine.decide({}, {.status = status}, LeastDraw, guard, {}).stop);
        }
        return attempts;
    }

private slots:
    void awsSpendsItsQuotaAsMeasured()
    {
        const Policy aws = test::policyOf("aws-js");
        RetryGuard failing(aws.guard);
        RetryGuard throttled(aws.guard);
        QCOMPARE(attemptsOf(aws, failing, 60, 503), 95);
        QCOMPARE(attemptsOf(aws, throttled, 60, 429), 160);
        // Ten tokens are left, and each success brings one.
        QCOMPARE(attemptsOf(aws, failing, 3, 200) + attemptsOf(aws, failing, 1, 503), 4);
        QCOMPARE(attemptsOf(aws, failing, 1, 200) + attemptsOf(aws, failing, 1, 503), 3);
    }

    void aRetryThatSucceedsIsRefunded()
    {
        const Policy policy = test::policyOf("fixed budget=tokens:10");
        RetryGuard guard(policy.guard);
        for (int call = 0; call < 5; ++call) {
            RetryMachine machine(policy);
            QVERIFY(!machine.decide({}, {.status = 503}, LeastDraw, guard, {}).stop);
            QCOMPARE(machine.decide({}, {.status = 200}, LeastDraw, guard, {}).stop, StopReason::Success);
        }
    }

    void aRatioAllowsThatShareAndSavesUpLittle()
    {
        const Policy policy = test::policyOf("fixed attempts=unlimited budget=ratio:10%");
        RetryGuard guard(policy.guard);
        QCOMPARE(attemptsOf(policy, guard, 1000, 503), 1000 + 100 + RetryGuard::RatioFloor);
        attemptsOf(policy, guard, 50'000, 200);
        QCOMPARE(attemptsOf(policy, guard, 1, 503), 1 + 100 + RetryGuard::RatioFloor);
    }

    void pollingCostsNothingAndOpensNothing()
    {
        const Policy policy = test::policyOf("fixed attempts=50 budget=tokens:1 breaker=1");
        LoneMachine machine(policy);
        for (int poll = 0; poll < 20; ++poll)
            QVERIFY(!machine
                         .decide({}, {.status = 200, .checks = {.anyFailed = true, .untilFailed = true}},
                                 LeastDraw)
                         .stop);
    }

    void theBreakerOpensProbesAndCloses()
    {
        using Health = RetryGuard::Health;
        using namespace std::chrono_literals;
        RetryGuard guard(test::policyOf("none breaker=2 breaker-wait=5s probes=2").guard);
        std::array<RetryGuard::Ticket, 3> tickets{};
        for (const Health health : {Health::Faulty, Health::Sound, Health::Faulty, Health::Unknown})
            guard.report(tickets[0], health, 0s);
        QVERIFY(guard.isClosed());
        guard.report(tickets[0], Health::Faulty, 1s);
        guard.report(tickets[1], Health::Sound, 2s);
        QVERIFY(!guard.admit(tickets[0], 6s - 1us));

        QVERIFY(guard.admit(tickets[0], 6s) && guard.admit(tickets[1], 6s) && !guard.admit(tickets[2], 6s));
        guard.report(tickets[0], Health::Faulty, 7s);
        QVERIFY(!guard.admit(tickets[0], 11s) && guard.admit(tickets[0], 12s)
                && guard.admit(tickets[2], 12s));
        // A probe of the last opening says nothing of this one, and one that is cancelled makes room.
        guard.report(tickets[1], Health::Faulty, 12s);
        guard.report(tickets[2], Health::Unknown, 12s);
        guard.report(tickets[0], Health::Sound, 13s);
        QVERIFY(!guard.isClosed() && guard.admit(tickets[2], 13s));
        guard.report(tickets[2], Health::Sound, 14s);
        QVERIFY(guard.isClosed());
    }

    void aPlanHasThemToItself()
    {
        const Plan budgeted = planForFailure(test::policyOf("fixed attempts=9 budget=tokens:25"), 100);
        QCOMPARE(budgeted.attempts, 3);
        QCOMPARE(budgeted.stop, StopReason::BudgetExhausted);
        for (const Criticism &criticism :
             critiqueOf(test::policyOf("fixed attempts=unlimited budget=tokens:25")))
            QVERIFY(!criticism.sentence.contains(u"never gives up"));
        const Plan broken = planForFailure(test::policyOf("fixed attempts=9 breaker=5"), 100);
        QCOMPARE(broken.attempts, 5);
        QCOMPARE(broken.stop, StopReason::CircuitOpen);
    }

    void badValuesAreNamed()
    {
        for (const QString &setting :
             QStringList{"budget=10%", "budget=tokens:0", "budget=ratio:10", "budget=ratio:1001%",
                         "retry-cost=none", "breaker=0", "probes=x"}) {
            const Result<Policy> policy = parsePolicy(setting);
            QVERIFY2(!policy && policy.error().message.startsWith(setting.section(u'=', 0, 0) + u" needs"_s),
                     qPrintable(setting));
        }
    }
};

REDIAL_TEST(GuardTest)

} // namespace redial

#include "guard_test.moc"
