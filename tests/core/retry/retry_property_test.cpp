#include "core/retry/plan.h"
#include "core/retry/policy_keys.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

constexpr Seed PropertyCases = 1000;
constexpr qint64 LongestPropertyRun = 80;

QString anyOf(Random &random, const QStringList &choices)
{
    return choices[static_cast<qsizetype>(random.bits() % choices.size())];
}

QString anyDurationText(Random &random)
{
    const QString usual = durationText(Duration(1 + random.bits() % 20000000));
    return anyOf(random, {usual, usual, usual, "0", "0.001ms", "8760h"});
}

QString anyValueFor(Random &random, QStringView key)
{
    const QString time = anyDurationText(random);
    if (key == u"attempts" || key == u"retries")
        return anyOf(random, {"1", "2", "7", "70", "unlimited"});
    if (key == u"budget")
        return anyOf(random, {"none", "tokens:25", "ratio:12.5%"});
    if (key.endsWith(u"-cost") || key == u"breaker" || key == u"probes")
        return anyOf(random, {"none", "1", "6"});
    if (key == u"waits")
        return time + u',' + anyDurationText(random);
    if (key == u"factor")
        return anyOf(random, {"1", "1000", decimalText(1 + 3 * random.draw().unit)});
    if (key == u"jitter")
        return anyOf(random, {"none", "full", "equal", "decorrelated", "spread:100%", "spread:0.1%",
                              "down:25%", "smooth", u"add:"_s + time});
    if (key.startsWith(u"on") || key == u"hint-on")
        return anyOf(random, {"none", "5xx", "4xx,503,dns", "503,tls,reset", "450-520"});
    if (key.startsWith(u"hint-") || key == u"methods" || key == u"verdict-header")
        return anyOf(random, {"backoff", "stop", "hold", "clamp", "clamp-extra", "date,seconds",
                              "retry-after,RateLimit", "get"});
    return anyOf(random, {time, time, time, "none", "auto", "never", "replace", "ignore"});
}

/// Tries a value for about half of the keys, and keeps those that parse.
QString anyPolicyText(Random &random)
{
    QString text =
        anyOf(random, {"none", "fixed", "scheduled", "linear", "exponential", "sliding", "curl", "dotnet"});
    for (const PolicyKey &key : policyKeys()) {
        const QString longer = withPolicyKey(text, key.name, anyValueFor(random, key.name));
        if (random.bits() % 2 == 0 && parsePolicy(longer))
            text = longer;
    }
    return text;
}

/// Against a server that answers 503 at once.
std::vector<Decision> decisionsWithSeed(const Policy &policy, Seed seed)
{
    Random random(seed);
    LoneMachine machine(policy);
    std::vector<Decision> decisions;
    Duration elapsed{};
    do {
        decisions.push_back(machine.decide(
            elapsed, {.status = 503, .isMethodListed = policy.listsMethod("GET")}, random.draw()));
        elapsed = saturatingAdd(elapsed, decisions.back().wait);
    } while (!decisions.back().stop && std::ssize(decisions) < LongestPropertyRun);
    return decisions;
}

} // namespace

/// A failure prints the policy that broke the property.
class RetryPropertyTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (Seed seed = 0; seed < PropertyCases; ++seed) {
            Random random(seed);
            m_texts.append(anyPolicyText(random));
        }
    }

    void textRoundTrips()
    {
        for (const QString &text : std::as_const(m_texts)) {
            const Policy policy = test::policyOf(text);
            QVERIFY2(test::policyOf(policyText(policy)) == policy, qPrintable(text));
        }
    }

    void backoffsStayInBoundsHoweverLate()
    {
        Random random(1);
        for (const QString &text : std::as_const(m_texts)) {
            const Policy policy = test::policyOf(text);
            for (const qint64 retry : std::initializer_list<qint64>{0, 1, 63, 64, 1100, MostAttempts}) {
                const Backoff backoff = backoffFor(
                    policy, retry, {scaled(Forever, random.draw().unit), random.draw()}, random.draw());
                const std::array rising{Duration(), backoff.least, backoff.drawn, backoff.most,
                                        policy.maxDelay.value_or(Forever)};
                QVERIFY2(std::ranges::is_sorted(rising), qPrintable(text));
            }
        }
    }

    void runsKeepTheirLimits()
    {
        Seed seed = 0;
        for (const QString &text : std::as_const(m_texts)) {
            const Policy policy = test::policyOf(text);
            const std::vector<Decision> decisions = decisionsWithSeed(policy, ++seed);
            QVERIFY2(std::ssize(decisions) <= policy.attempts.value_or(MostAttempts), qPrintable(text));
            Duration lastStart{};
            for (const Decision &decision : decisions)
                lastStart += decision.stop ? Duration() : decision.wait;
            QVERIFY2(lastStart < policy.timeLimit().value_or(Duration::max()), qPrintable(text));
        }
    }

    void realDrawsLieInThePlansWindows()
    {
        const FaultScript script = *FaultScript::parse("503", FaultScript::Use::Plan);
        Seed seed = 0;
        for (const QString &text : std::as_const(m_texts)) {
            const Policy policy = test::policyOf(text);
            const Plan plan = makePlan(policy, script, "GET", LongestPropertyRun);
            const std::vector<Decision> decisions = decisionsWithSeed(policy, ++seed);
            QVERIFY2(std::ssize(decisions) <= plan.attempts, qPrintable(text));
            Duration total{};
            for (std::size_t i = 0; i + 1 < decisions.size(); ++i) {
                const Duration wait = decisions[i].wait;
                QVERIFY2(plan.waits[i].least <= wait && wait <= plan.waits[i].most, qPrintable(text));
                total = saturatingAdd(total, wait);
            }
            QVERIFY2(total <= plan.total.most, qPrintable(text));
        }
    }

    void aRunReplaysFromItsPrintedPolicyAndSeed()
    {
        Seed seed = 0;
        for (const QString &text : std::as_const(m_texts)) {
            const Policy policy = test::policyOf(text);
            const std::vector<Decision> first = decisionsWithSeed(policy, ++seed);
            QVERIFY2(decisionsWithSeed(test::policyOf(policyText(policy)), seed) == first, qPrintable(text));
        }
        QVERIFY(decisionsWithSeed({}, 1) != decisionsWithSeed({}, 2));
    }

    void damagedTextParsesOrPointsInsideItself()
    {
        Random random(2);
        for (QString text : std::as_const(m_texts)) {
            const auto place = static_cast<qsizetype>(random.bits() % text.size());
            text.replace(place, 2, anyOf(random, {"", "=", ",", ":", " ", "\"", "\"\\", "%1", "é"}));
            if (const Result<Policy> policy = parsePolicy(text)) {
                QVERIFY2(test::policyOf(policyText(*policy)) == *policy, qPrintable(text));
            } else {
                const Diagnostic &problem = policy.error();
                QVERIFY2(problem.offset >= 0 && problem.offset + problem.length <= text.size(),
                         qPrintable(text));
            }
        }
    }

private:
    QStringList m_texts;
};

REDIAL_TEST(RetryPropertyTest)

} // namespace redial

#include "retry_property_test.moc"
