#include "core/http/request.h"
#include "core/retry/machine.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

struct RecipeAttempt {
    Outcome outcome;
    Duration took{};
};

/// A status or a failure, then any of `took:D`, `hint:D`, `bad-hint`, `unsent`, `expected`, and the kind of
/// check that failed: `expect`, `until` or `status-until`.
RecipeAttempt attemptFromRecipe(const QString &recipe)
{
    const QStringList words = recipe.split(u' ');
    RecipeAttempt attempt{{.status = words[0].toInt(),
                           .failure = valueOf(FailureNames, words[0]).value_or(FailureKind::None),
                           .sent = !words.contains("unsent")}};
    CheckDigest &checks = attempt.outcome.checks;
    checks.statusExpected = words.contains("expected");
    checks.statusUntilFailed = words.contains("status-until");
    checks.untilFailed = checks.statusUntilFailed || words.contains("until");
    checks.anyFailed = checks.untilFailed || words.contains("expect");
    for (const QString &word : words) {
        if (word.startsWith("took:"))
            attempt.took = *parseDuration(word.section(u':', 1));
        else if (word.startsWith("hint:"))
            attempt.outcome.hint = {*parseDuration(word.section(u':', 1)), HintHeader::RetryAfter};
        else if (word == u"bad-hint")
            attempt.outcome.hint.malformed = HintHeader::RetryAfter;
    }
    return attempt;
}

/// Each wait and then the stop, on virtual time. The last of the attempts repeats.
QString decisionLog(const Policy &policy, const QString &attempts, Repeatability repeatability, Draw draw)
{
    const QStringList recipes = attempts.split(", ");
    RetryMachine machine(policy);
    Duration elapsed{};
    QStringList log;
    while (log.size() < 100) {
        RecipeAttempt attempt = attemptFromRecipe(recipes.value(log.size(), recipes.last()));
        attempt.outcome.repeatability = repeatability;
        elapsed += attempt.took;
        const Decision decision = machine.decide(elapsed, attempt.outcome, draw);
        log.append(decision.stop ? nameOf(StopNames, *decision.stop) : durationText(decision.wait));
        if (decision.stop)
            break;
        elapsed += decision.wait;
    }
    return log.join(u' ');
}

void addDecisionColumns()
{
    QTest::addColumn<QString>("policy");
    QTest::addColumn<QString>("attempts");
    QTest::addColumn<QString>("decisions");
}

void decisionRow(const char *policy, const char *attempts, const char *decisions)
{
    QTest::addRow("%s / %s", policy, attempts) << policy << attempts << decisions;
}

void compareDecisions(Repeatability repeatability = Repeatability::Idempotent)
{
    QFETCH(QString, policy);
    QFETCH(QString, attempts);
    QTEST(decisionLog(test::policyOf(policy), attempts, repeatability, LeastDraw), "decisions");
}

} // namespace

class MachineTest : public QObject
{
    Q_OBJECT

private slots:
    void strategies_data()
    {
        addDecisionColumns();
        decisionRow("none", "503", "attempts-exhausted");
        decisionRow("fixed", "503", "1s 1s attempts-exhausted");
        decisionRow("fixed retries=0", "503", "attempts-exhausted");
        decisionRow("fixed attempts=2 delay=5s", "503", "5s attempts-exhausted");
        decisionRow("scheduled for=10s", "503", "3s 3s 3s time-exhausted");
        decisionRow("scheduled waits=1s,5s,2m", "503", "1s 5s 2m attempts-exhausted");
        decisionRow("scheduled waits=1s,5s attempts=5", "503", "1s 5s 5s 5s attempts-exhausted");
        decisionRow("linear", "503", "1s 2s 3s attempts-exhausted");
        decisionRow("linear delay=0 step=2s max-delay=3s", "503", "0 2s 3s attempts-exhausted");
        decisionRow("exponential", "500, 500, 200", "1s 2s success");
        decisionRow("exponential attempts=8", "503", "1s 2s 4s 8s 16s 30s 30s attempts-exhausted");
        decisionRow("exponential factor=1.5", "503", "1s 1.5s 2.25s attempts-exhausted");
        decisionRow("delay=40ms jitter=none attempts=5", "503", "40ms 80ms 160ms 320ms attempts-exhausted");
        decisionRow("sliding", "503", "1s 2s 4s 8s 16s time-exhausted");
    }
    void strategies() { compareDecisions(); }

    void timeLimits_data()
    {
        addDecisionColumns();
        decisionRow("fixed for=2s", "503", "1s time-exhausted");
        decisionRow("fixed for=2.000001s", "503", "1s 1s attempts-exhausted");
        decisionRow("scheduled for=10s", "503 took:2s", "3s time-exhausted");
        decisionRow("fixed for=2s", "200 took:9s", "success");
        decisionRow("fixed for=9s deadline=2s", "503", "1s time-exhausted");
        decisionRow("fixed for=2s deadline=9s", "503", "1s time-exhausted");
        decisionRow("fixed deadline=9s", "timeout took:1s, 200", "1s success");
    }
    void timeLimits() { compareDecisions(); }

    void triggers_data()
    {
        addDecisionColumns();
        for (const char *usual :
             {"timeout", "reset", "truncated", "refused", "429", "500", "502", "503", "504"})
            decisionRow("fixed attempts=2", usual, "1s attempts-exhausted");
        for (const char *other : {"dns", "tls", "protocol", "too-large", "400", "404", "408", "501", "600"})
            decisionRow("fixed attempts=2", other, "not-retryable");
        decisionRow("fixed on=dns,tls", "dns, tls, 200", "1s 1s success");
        decisionRow("fixed on=5xx", "501, 599, 429", "1s 1s not-retryable");
        decisionRow("fixed on=404", "404, timeout", "1s not-retryable");
        decisionRow("fixed on=none", "503", "not-retryable");
        decisionRow("fixed on=2xx,3xx", "304", "success");
    }
    void triggers() { compareDecisions(); }

    void checks_data()
    {
        addDecisionColumns();
        decisionRow("fixed", "503 expected", "success");
        decisionRow("fixed", "200 expect", "check-failed");
        decisionRow("fixed", "404 expected expect", "check-failed");
        decisionRow("fixed", "503 expect, 200", "1s success");
        decisionRow("fixed", "200 until, 202 until, 200", "1s 1s success");
        decisionRow("fixed", "200 until", "1s 1s attempts-exhausted");
        decisionRow("fixed", "404 until", "check-failed");
        decisionRow("fixed", "404 status-until, 200", "1s success");
        decisionRow("fixed on=202", "202 expect, 200", "1s success");
    }
    void checks() { compareDecisions(); }

    void hints_data()
    {
        addDecisionColumns();
        decisionRow("fixed", "429 hint:5s, 503 hint:200ms, 200", "5s 1s success");
        decisionRow("fixed", "503 hint:0, 200", "1s success");
        decisionRow("fixed", "429 bad-hint, 200", "1s success");
        decisionRow("fixed", "200 hint:1h", "success");
        decisionRow("fixed", "202 until hint:3s, 200", "3s success");
        decisionRow("fixed retry-after=replace", "429 hint:5s, 503 hint:0, 200", "5s 0 success");
        decisionRow("fixed retry-after=ignore", "429 hint:1h, 200", "1s success");
        decisionRow("exponential", "429 hint:5m, 429 hint:301s", "5m retry-after-too-long");
        decisionRow("exponential", "429 hint:9s, 503, 200", "9s 2s success");
        decisionRow("fixed max-retry-after=none", "429 hint:24h, 200", "24h success");
        decisionRow("fixed deadline=4s", "429 hint:4s", "time-exhausted");
    }
    void hints() { compareDecisions(); }

    void unsafeRequests_data()
    {
        addDecisionColumns();
        for (const char *risky : {"500", "503", "500 hint:1s", "reset", "timeout", "truncated", "200 until"})
            decisionRow("fixed", risky, "unsafe-to-repeat");
        for (const char *safe : {"refused unsent", "timeout unsent", "429", "503 hint:0", "503 bad-hint"})
            decisionRow("fixed attempts=2", safe, "1s attempts-exhausted");
        decisionRow("fixed on=408", "408, 200", "1s success");
        decisionRow("fixed", "429, 500", "1s unsafe-to-repeat");
        decisionRow("fixed unsafe=always", "reset, 200 until, 200", "1s 1s success");
        decisionRow("fixed unsafe=never", "refused unsent", "unsafe-to-repeat");
    }
    void unsafeRequests() { compareDecisions(Repeatability::Unsafe); }

    void keyedRequests_data()
    {
        addDecisionColumns();
        decisionRow("fixed", "reset, 500, 200", "1s 1s success");
        decisionRow("fixed unsafe=never", "429", "unsafe-to-repeat");
    }
    void keyedRequests() { compareDecisions(Repeatability::Keyed); }

    /// In each row two rules would stop the run, and the earlier one is named.
    void orderOfRules_data()
    {
        addDecisionColumns();
        decisionRow("none", "cancelled", "cancelled");
        decisionRow("none", "201", "success");
        decisionRow("none deadline=1s on=none", "timeout took:1s", "time-exhausted");
        decisionRow("none", "404", "not-retryable");
        decisionRow("none", "500", "unsafe-to-repeat");
        decisionRow("none", "429 hint:1h", "attempts-exhausted");
        decisionRow("deadline=4s", "429 hint:900s", "retry-after-too-long");
    }
    void orderOfRules() { compareDecisions(Repeatability::Unsafe); }

    void repeatabilityComesFromMethodAndKey()
    {
        for (const char *method : {"GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE"})
            QCOMPARE(Outcome::awaitedFor({method}, {}).repeatability, Repeatability::Idempotent);
        for (const char *method : {"POST", "PATCH", "PURGE"})
            QCOMPARE(Outcome::awaitedFor({method}, {}).repeatability, Repeatability::Unsafe);
        QCOMPARE(Outcome::awaitedFor({"POST", {}, {{"idempotency-key", "k"}}}, {}).repeatability,
                 Repeatability::Keyed);
        QCOMPARE(Outcome::awaitedFor({"POST", {}, {{"Idempotency-Key", ""}}}, {}).repeatability,
                 Repeatability::Unsafe);
        QCOMPARE(Outcome::awaitedFor({"POST"}, test::policyOf("idempotency-key=auto")).repeatability,
                 Repeatability::Keyed);
    }

    void jitter_data()
    {
        QTest::addColumn<QString>("policy");
        QTest::addColumn<QStringList>("leastMiddleMost");
        const auto row = [](const char *policy, const QStringList &waits) {
            QTest::newRow(policy) << policy << waits;
        };
        row("jitter=none", {"1s 2s 4s", "1s 2s 4s", "1s 2s 4s"});
        row("jitter=add:1s", {"1s 2s 4s", "1.5s 2.5s 4.5s", "2s 3s 5s"});
        row("jitter=add:1s max-delay=2.2s", {"1s 2s 2.2s", "1.5s 2.2s 2.2s", "2s 2.2s 2.2s"});
        row("jitter=full max-delay=3s", {"0 0 0", "500ms 1s 1.5s", "1s 2s 3s"});
        row("jitter=equal", {"500ms 1s 2s", "750ms 1.5s 3s", "1s 2s 4s"});
        row("jitter=spread:20% max-delay=4s", {"800ms 1.6s 3.2s", "1s 2s 4s", "1.2s 2.4s 4s"});
        row("jitter=decorrelated max-delay=20s", {"1s 1s 1s", "2s 3.5s 5.75s", "3s 9s 20s"});
    }
    void jitter()
    {
        QFETCH(QString, policy);
        QStringList waits;
        for (const Draw draw : {LeastDraw, MiddleDraw, MostDraw}) {
            const QString log = decisionLog(test::policyOf(policy), "503", Repeatability::Idempotent, draw);
            waits.append(log.section(u' ', 0, -2));
        }
        QTEST(waits, "leastMiddleMost");
    }

    void lateWaitsStayAtTheCap()
    {
        const Policy policy = test::policyOf("delay=750ms max-delay=20s jitter=none");
        for (const qint64 retry : {31, 32, 63, 64, 1099, 1100, 999999999})
            QCOMPARE(durationText(backoffFor(policy, retry, {}, MostDraw).drawn), "20s");
        QCOMPARE(backoffFor(test::policyOf("delay=0 jitter=none"), 5000, {}, MostDraw).drawn, Duration());
    }

    void redirectsWaitOnlyForAHint()
    {
        using namespace std::chrono_literals;
        const Policy policy = test::policyOf("for=10s");
        const RetryMachine machine(policy);
        QCOMPARE(machine.decideRedirect(11s, {}), Decision{});
        QCOMPARE(machine.decideRedirect(0s, {2s, HintHeader::RetryAfter}),
                 (Decision{.hinted = true, .wait = 2s}));
        QCOMPARE(machine.decideRedirect(8s, {2s, HintHeader::RetryAfter}).stop, StopReason::TimeExhausted);
        QCOMPARE(machine.decideRedirect(0s, {1h, HintHeader::RetryAfter}).stop,
                 StopReason::RetryAfterTooLong);
    }
};

REDIAL_TEST(MachineTest)

} // namespace redial

#include "machine_test.moc"
