#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

namespace redial {

class CliPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void printsEachPolicyWithEqualWaitsTogether()
    {
        const test::ProgramResult result = test::Program({"plan", "exponential", "scheduled"}).finish();
        QCOMPARE(result.status, 0);
        QCOMPARE(QString::fromUtf8(result.output), "exponential\n"
                                                   "  after #1       wait 1 s to 2 s\n"
                                                   "  after #2       wait 2 s to 3 s\n"
                                                   "  after #3       wait 4 s to 5 s\n"
                                                   "  4 attempts in 7 s to 10 s; stop: attempts-exhausted\n"
                                                   "\n"
                                                   "scheduled\n"
                                                   "  after #1-19    wait 3 s\n"
                                                   "  20 attempts in 57 s; stop: time-exhausted\n");
    }

    void jsonHasThePlansInOrder()
    {
        const test::ProgramResult result =
            test::Program({"plan", "exponential retries=1", "fixed delay=0.5ms", "--json", "--script",
                           "refused,429 retry-after:2,200"})
                .finish();
        QCOMPARE(result.status, 0);
        QCOMPARE(result.column("plans", "policy"), "[\"exponential attempts=2\",\"fixed delay=0.5ms\"]");
        QCOMPARE(result.column("plans", "attempts"), "[2,3]");
        QCOMPARE(result.column("plans", "waits_ms"), "[[[1000,2000]],[[0.5,0.5],[2000,2000]]]");
        QCOMPARE(result.column("plans", "stop"), "[\"attempts-exhausted\",\"success\"]");
    }

    void theMethodDecidesWhatIsSafe()
    {
        const QStringList arguments{"plan",     "fixed", "fixed idempotency-key=auto",
                                    "--method", "post",  "--json"};
        QCOMPARE(test::Program(arguments).finish().column("plans", "stop"),
                 "[\"unsafe-to-repeat\",\"attempts-exhausted\"]");
    }

    void anEndlessPlanStopsAtTheHorizon()
    {
        const test::ProgramResult result =
            test::Program({"plan", "linear attempts=unlimited", "--json"}).finish();
        QCOMPARE(result.column("plans", "stop"), "[\"horizon\"]");
        QCOMPARE(result.column("plans", "attempts"), "[10000]");

        const QByteArray text = test::Program({"plan", "linear attempts=unlimited"}).finish().output;
        QVERIFY(text.contains("horizon of 10,000 attempts"));
        QVERIFY(text.count('\n') < 50);
    }
};

REDIAL_TEST(CliPlanTest)

} // namespace redial

#include "cli_plan_test.moc"
