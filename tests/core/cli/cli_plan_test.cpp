#include "tests/core/cli/program.h"
#include "tests/support/suite.h"

namespace redial {

class CliPlanTest : public QObject
{
    Q_OBJECT

private slots:
    void printsEqualWaitsTogether()
    {
        QCOMPARE(test::Program({"plan", "scheduled"}).finish().output,
                 "scheduled\n"
                 "  after #1-19    wait 3 s\n"
                 "  20 attempts in 57 s; stop: time-exhausted\n");
    }

    void comparesSeveralPolicies()
    {
        const test::ProgramResult result =
            test::Program({"plan", "fixed attempts=4 delay=2s", "curl", "--outage", "5s"}).finish();
        QCOMPARE(result.status, 0);
        for (const char *line :
             {"B: curl\n", "  ! No jitter: ", "\nA  x----------------x----------------x----------------o\n",
              "\nB  x-------x----------------x---------------------------------o\n",
              "\nB  4         7 s         7 s        7 s         7 s       99.19%     2 s\n"})
            QVERIFY2(result.output.contains(line), result.output.constData());
    }

    void jsonSaysWhatWasSampled()
    {
        const QJsonObject plan = test::Program({"plan", "exponential", "--outage", "8s", "--json"})
                                     .finish()
                                     .json()[u"plans"][0]
                                     .toObject();
        QCOMPARE(plan[u"figures"][u"longest_outage_ms"].toArray(), QJsonArray({7000, 10'000}));
        QCOMPARE(plan[u"figures"][u"sampled"].toArray(),
                 QJsonArray({"total_ms", "mean_total_ms", "outage_survival", "recovery_ms"}));
        QCOMPARE(plan[u"critique"][0][u"name"].toString(), "no-time-limit");
        QCOMPARE(test::Program({"plan", "fixed", "--failure-rate", "0.3"}).finish().status, 2);
    }

    void listsThePresets()
    {
        QCOMPARE(test::Program({"presets", "--json"}).finish().json()[u"presets"].toArray().size(), 18);
        const QByteArray curl = test::Program({"presets", "CURL"}).finish().output;
        QVERIFY2(curl.contains("8.23.0") && curl.contains("measured") && curl.contains("Left out:")
                     && curl.contains("hint-step=hold"),
                 curl.constData());
        QVERIFY(test::Program({"presets", "crul"}).finish().errors.contains(u"did you mean curl?"));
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
