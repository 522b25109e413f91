#include "core/simulation/result_text.h"
#include "core/simulation/simulation_text.h"
#include "tests/support/suite.h"

#include <cmath>
#include <queue>

namespace redial {

class SimulationTest : public QObject
{
    Q_OBJECT

    /// Of a file's lines, with semicolons between them.
    static SimulationResult play(QString lines)
    {
        SimulationControl control;
        return simulate(*compileSimulation(simulationText(lines.replace(u';', u'\n').toUtf8())), Traces::Kept,
                        control)
            .front();
    }

    static bool agrees(const Estimate &estimate, double truth)
    {
        return std::abs(estimate.mean - truth) <= 2 * *estimate.margin + 1e-9 && *estimate.margin < 0.01;
    }

private slots:
    void theQueueGivesEventsInOrder()
    {
        Random random(5);
        EventQueue queue;
        std::priority_queue<qint64, std::vector<qint64>, std::greater<>> model;
        for (int step = 0; step < 60'000 || !model.empty(); ++step) {
            if (step < 60'000 && (model.empty() || random.bits() % 100 < (step % 6000 < 3000 ? 70U : 30U))) {
                const auto time = static_cast<qint64>(random.bits() % 500);
                model.push(time);
                queue.push({Duration(time), static_cast<std::uint32_t>(time * 3), EventQueue::Stage::Write});
                continue;
            }
            const EventQueue::Event event = queue.pop();
            QVERIFY(event.time.count() == model.top() && event.call == model.top() * 3
                    && event.stage == EventQueue::Stage::Write);
            model.pop();
        }
        QVERIFY(queue.isEmpty());
    }

    void flakyFollowsItsFormula()
    {
        for (int attempts = 1; attempts <= 4; ++attempts) {
            const SimulationResult result =
                play(u"scenario=flaky;clients=20000;failure-rate=40%;policy-a=fixed attempts="_s
                     + QString::number(attempts));
            const double allFail = std::pow(0.4, attempts);
            QVERIFY(agrees(result.successRate, 1 - allFail)
                    && agrees(result.amplification, (1 - allFail) / 0.6));
        }
    }

    void intervalsHoldTheTruthAsOftenAsTheySay()
    {
        int held = 0;
        for (int seed = 0; seed < 600; ++seed) {
            const Estimate rate =
                play(u"scenario=flaky;clients=200;runs=4;policy-a=none;seed="_s + QString::number(seed))
                    .successRate;
            held += std::abs(rate.mean - 0.7) <= *rate.margin;
        }
        QVERIFY2(held > 552 && held < 588, qPrintable(QString::number(held)));
    }

    void overloadWithoutRetriesIsAnErlangQueue()
    {
        // 32 a second to 4 workers of 10 a second each.
        const QString model = "scenario=overload;clients=64000;spread=2000s;workers=4;spike=1;";
        const double load = 3.2;
        double blocked = 1;
        for (int workers = 1; workers <= 4; ++workers)
            blocked = load * blocked / (workers + load * blocked);
        const double waits = blocked / (1 - load / 4 * (1 - blocked));
        const double within =
            1 - std::exp(-3.0) - waits * 10 / (10 - 8) * (std::exp(-8 * 0.3) - std::exp(-3.0));
        QVERIFY(agrees(play(model + "queue=0;policy-a=none").successRate, 1 - blocked));
        QVERIFY(agrees(play(model + "policy-a=none timeout=300ms").successRate, within));
    }

    void aStormOutlastsItsSpikeUnlessRetriesAreBudgeted()
    {
        const SimulationResult naive = play("scenario=overload;policy-a=exponential timeout=1s");
        QVERIFY(!naive.recovery && naive.successRate.mean < 0.25 && naive.amplification.mean > 3);
        for (const QString &guard : QStringList{"budget=ratio:10%", "budget=tokens:500", "breaker=20"}) {
            const SimulationResult guarded =
                play("scenario=overload;policy-a=exponential timeout=1s " + guard);
            QVERIFY2(guarded.recoveredRuns == 10 && guarded.recovery->mean < 40, qPrintable(guard));
        }
    }

    void aHerdGetsOneBurstThroughAtATime()
    {
        // Five waves come after the outage, and 20 fit in each.
        const SimulationResult herd = play("scenario=outage;policy-a=exponential attempts=9 jitter=none");
        QCOMPARE(herd.successRate.mean, 0.1);
        QCOMPARE(play("scenario=outage;policy-a=fixed attempts=unlimited jitter=full").successRate.mean, 1.0);
    }

    void aServerThatNobodyWaitsForHasRecovered()
    {
        for (const QString &model : QStringList{"overload;spread=25s", "outage;spread=60s"}) {
            const SimulationResult result = play("clients=100;policy-a=none;scenario=" + model);
            QVERIFY(result.recoveredRuns == result.runs && result.recovery->mean == 0);
        }
    }

    void aLimitersHintIsHeeded()
    {
        const SimulationResult result =
            play("scenario=rate-limit;clients=300;spread=0;policy-a=fixed delay=1ms");
        QCOMPARE(result.requests.mean, 300.0 + 200 + 100);
        QCOMPARE(result.completion.mean, 4.15);
    }

    void layersMultiply()
    {
        QCOMPARE(play("scenario=layers;policy-a=fixed attempts=3").amplification.mean, 27.0);
        QCOMPARE(play("scenario=layers;layers=5;policy-a=fixed attempts=2").amplification.mean, 32.0);
        // Every caller gives up on every attempt, and the work below goes on.
        const SimulationResult late =
            play("scenario=layers;failure-rate=0%;latency=2s;spread=0;policy-a=fixed attempts=2 timeout=1s");
        QCOMPARE(late.amplification.mean, 8.0);
        QCOMPARE(late.completion.mean, 3.0);
        QVERIFY(agrees(play("scenario=layers;failure-rate=80%;policy-a=fixed attempts=2").successRate,
                       1 - std::pow(0.8, 8)));
    }

    /// A breaker that never opens changes nothing, but that the clients must then be played in step.
    void aLargeCrowdPlayedInPartsGivesTheSameFigures()
    {
        const QString crowd = "scenario=layers;clients=20000;runs=1;spread=1s;failure-rate=85%;"
                              "policy-a=exponential attempts=2 jitter=full";
        const SimulationResult inParts = play(crowd);
        const SimulationResult inStep = play(crowd + " breaker=1000000");
        QCOMPARE(inParts.requests.mean, inStep.requests.mean);
        QCOMPARE(inParts.successRate.mean, inStep.successRate.mean);
        QCOMPARE(inParts.completion.mean, inStep.completion.mean);
    }

    /// Means and standard errors of 200 runs of aws-samples/aws-arch-backoff-simulator, at 66cb169.
    void contentionAgreesWithAws()
    {
        struct Known {
            int clients;
            double writes, writesError, milliseconds, millisecondsError;
        };
        const QList<Known> known{{10, 51.22, 0.3, 3609.7, 96.0},    {10, 37.84, 0.17, 448.3, 6.4},
                                 {10, 42.38, 0.17, 727.5, 13.4},    {10, 39.15, 0.16, 473.3, 8.4},
                                 {10, 50.95, 0.27, 380.6, 2.4},     {100, 1848.26, 4.09, 63177.4, 273.6},
                                 {100, 998.74, 1.86, 4621.5, 49.6}, {100, 812.28, 0.54, 6671.9, 45.4},
                                 {100, 796.33, 0.5, 4886.5, 34.4},  {100, 2423.2, 2.1, 2028.6, 3.1}};
        for (qsizetype row = 0; row < known.size(); ++row) {
            const SimulationResult result =
                play(u"scenario=contention;runs=200;clients=%1;policy-a=%2"_s.arg(known[row].clients)
                         .arg(scenarioOf(ModelKind::Contention).policies[row % 5]));
            QVERIFY2(std::abs(result.requests.mean - known[row].writes) < 5 * known[row].writesError,
                     qPrintable(QString::number(row)));
            QVERIFY2(std::abs(result.completion.mean * 1000 - known[row].milliseconds)
                         < 5 * known[row].millisecondsError,
                     qPrintable(QString::number(row)));
        }
    }

    void theSeedDecidesAndThreadsDoNot()
    {
        for (const ModelScenario &scenario : modelScenarios()) {
            Simulation simulation = *compileSimulation(simulationText(sampleSimulation(scenario)));
            simulation.sweep = {30, 70};
            const auto csv = [&simulation](Traces traces, int threads) {
                SimulationControl control;
                return resultsAsCsv(simulate(simulation, traces, control, threads), simulation);
            };
            const QByteArray first = csv(Traces::Omitted, 1);
            QCOMPARE(csv(Traces::Kept, 5), first);
            ++simulation.seed;
            QVERIFY(csv(Traces::Omitted, 1) != first);
        }
    }

    void aTraceAddsUpToItsRun()
    {
        for (const ModelScenario &scenario : modelScenarios()) {
            const SimulationResult result =
                play(u"runs=1;scenario=%1;policy-a=%2"_s.arg(scenario.name, scenario.policies[1]));
            Trace::Bin sum;
            for (const Trace::Bin &bin : result.trace.bins())
                sum = {sum.requests + bin.requests, sum.successes + bin.successes, sum.queued + bin.queued};
            QCOMPARE(double(sum.requests), result.requests.mean);
            QCOMPARE(double(sum.successes) / double(result.clients), result.successRate.mean);
            QVERIFY(sum.queued == 0 && result.trace.watched.size() == 100);
        }
    }

    void whatCannotEndStopsAtTheHorizon()
    {
        for (const QString &model :
             QStringList{"flaky;latency=0;policy-a=fixed delay=0", "flaky;policy-a=fixed delay=1h",
                         "layers;policy-a=fixed delay=0 timeout=1ms",
                         "flaky;policy-a=fixed delay=8760h timeout=none"}) {
            const SimulationResult result =
                play(u"clients=5;failure-rate=100%;scenario="_s + model + u" attempts=unlimited"_s);
            QVERIFY2(result.runs == 1 && result.cutRuns == 1, qPrintable(model));
        }
    }

    void aFileReadsAsItIsSavedOrSaysWhyNot()
    {
        const auto problemOf = [](const QByteArray &text) {
            const Result<Simulation, SetupProblem> simulation = compileSimulation(simulationText(text));
            return simulation ? QString() : describeProblem(simulation.error());
        };
        QCOMPARE(
            problemOf("\xEF\xBB\xBF# mine\r\n\r\nScenario = FLAKY \r\nPolicy-A=curl\r\nFailure-Rate = 5%"),
            "");
        const QByteArray head = "scenario = flaky\npolicy-a = none\n";
        QCOMPARE(problemOf(head + "clients = 99999999999999999999"),
                 "Line 3: clients is over the limit of 2,000,000");
        QCOMPARE(problemOf(head + "client = 5"),
                 "Line 3: flaky has no setting \"client\"; did you mean clients?");
        QCOMPARE(problemOf(head + "clients = 2000000\nruns = 1000"),
                 "Clients times runs times policies is over the limit of 1,000,000,000");
        QVERIFY(problemOf(head + "policy-c = none").startsWith(u"Line 3: policy-b is missing"));
        QVERIFY(problemOf({}).startsWith(u"There is no scenario"));
    }
};

REDIAL_TEST(SimulationTest)

} // namespace redial

#include "simulation_test.moc"
