#include "tests/core/cli/file_project.h"
#include "tests/support/suite.h"

namespace redial {

class CliSimulateTest : public QObject
{
    Q_OBJECT

private slots:
    void resultsComeByPolicyAndThenBySize()
    {
        const QStringList arguments{"simulate", "layers",    "--retry", "fixed attempts=3", "--retry",
                                    "none",     "--clients", "1,10",    "--runs",           "2"};
        const test::ProgramResult json = test::Program(arguments + QStringList{"--json"}).finish();
        QCOMPARE(json.column("results", "calls_mean"), "[27,270,1,10]");
        QCOMPARE(test::missingKeys(json.json()["results"][0],
                                   {"policy", "clients", "completion_ms_mean", "success_rate"}),
                 QStringList());
        const QByteArrayList rows =
            test::Program(arguments + QStringList{"--csv"}).finish().output.split('\n');
        QVERIFY(rows.size() == 6 && rows[2].startsWith("\"fixed\",10,2,0,0,270,0,"));
        QVERIFY(test::Program(arguments).finish().output.contains("A  10       0%       27 "));
    }

    void aFileIsRunWithTheOptionsOverIt()
    {
        const test::FileProject project;
        project.write("mine.sim", "scenario = flaky\nclients = 7\npolicy-a = fixed attempts=unlimited\n");
        const test::ProgramResult result =
            test::Program({"simulate", project.path() + "/mine.sim", "--set", "failure-rate=100%", "--json"})
                .finish();
        QCOMPARE(result.column("results", "clients") + result.column("results", "cut_runs"), "[7][1]");
        QVERIFY(result.errors.contains(u"stopped at the horizon"));
    }

    void badUsageIsNamed()
    {
        for (const auto &[arguments, message] : QList<std::pair<QString, QString>>{
                 {"flakey", "did you mean flaky?"},
                 {"flaky --clients 10,1000000000000", "over the limit of 2,000,000"},
                 {"flaky --clients 0", "at least 1"},
                 {"flaky --runs -1", "runs needs a whole number"},
                 {"flaky --set workers=3", "flaky has no setting"},
                 {"flaky --json --csv", "keep one"},
                 {"gone.sim", "Cannot read gone.sim"}}) {
            const test::ProgramResult result =
                test::Program(QStringList{"simulate"} + arguments.split(u' ')).finish();
            QVERIFY2(result.status == 2 && result.output.isEmpty() && result.errors.contains(message),
                     qPrintable(result.errors));
        }
    }

    void aRealRunSpendsItsBudgetAsASimulatedOneDoes()
    {
        for (const auto &[policy, attempts] :
             {std::pair{u"aws-js delay=0"_s, 95}, {u"fixed delay=0 budget=ratio:20%"_s, 75}}) {
            const test::FileProject project("503");
            project.write("a.http", ("###\n# @retry " + policy.toUtf8() + "\nGET HOST/\n").repeated(60));
            QVERIFY(project.run({"a.http", "--json"})
                        .column("requests", "stop")
                        .endsWith("\"budget-exhausted\"]"));
            QCOMPARE(project.server.requests().size(), attempts);
            QCOMPARE(test::Program({"simulate", "flaky", "--set", "failure-rate=100%", "--clients", "60",
                                    "--retry", policy, "--json"})
                         .finish()
                         .column("results", "calls_mean"),
                     '[' + QByteArray::number(attempts) + ']');
        }
    }

    void aRetryThatFindsTheBreakerOpenKeepsItsLastAttempt()
    {
        const test::FileProject project("drop-reply");
        project.write("a.http", "POST HOST/a");
        project.write("b.http", "POST HOST/b");
        const test::ProgramResult result =
            project.run({".", "--jobs", "2", "--json", "--retry",
                         "fixed attempts=5 delay=2s breaker=2 idempotency-key=auto"});
        QCOMPARE(result.column("requests", "stop"), R"(["circuit-open","circuit-open"])");
        QVERIFY2(result.errors.count(u"may have been applied") >= 2
                     && result.errors.count(u"breaker is open") >= 2 && !result.errors.contains(u"not sent"),
                 qPrintable(result.errors));
    }

    void anOpenBreakerSendsNothingToItsOriginUntilAProbe()
    {
        const test::FileProject project("503*3, 200");
        const test::WitnessServer other(u"200 delay:1s"_s);
        const QByteArray request = "###\n# @retry fixed delay=0 attempts=2 breaker=3 breaker-wait=1s\nGET ";
        project.write("a.http", (request + "HOST/\n").repeated(3) + request + other.url({}).toUtf8() + "/\n"
                                    + (request + "HOST/\n").repeated(2));
        const test::ProgramResult result = project.run({"a.http", "--json"});
        QCOMPARE(result.column("requests", "stop"),
                 R"(["attempts-exhausted","circuit-open","circuit-open","success","success","success"])");
        QCOMPARE(project.server.requests().size(), 5);
        QVERIFY2(result.errors.contains(u"the circuit breaker is open"), qPrintable(result.errors));
    }
};

REDIAL_TEST(CliSimulateTest)

} // namespace redial

#include "cli_simulate_test.moc"
