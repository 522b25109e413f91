#include "tests/core/base/mistakes.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {

class PolicyTextTest : public QObject
{
    Q_OBJECT

private slots:
    void namesHaveTheirDefaults_data()
    {
        QTest::addColumn<QString>("defaults");
        QTest::newRow("none") << "attempts=1";
        QTest::newRow("fixed") << "attempts=3 delay=1s jitter=none max-delay=none for=none";
        QTest::newRow("scheduled") << "every=3s for=60s attempts=unlimited jitter=none";
        QTest::newRow("linear") << "attempts=4 delay=1s step=1s jitter=none max-delay=none for=none";
        QTest::newRow("exponential") << "attempts=4 delay=1s factor=2 max-delay=30s jitter=add:1s for=none";
        QTest::newRow("sliding") << "attempts=unlimited delay=1s factor=2 max-delay=30s jitter=none for=60s";
    }
    void namesHaveTheirDefaults()
    {
        QFETCH(QString, defaults);
        const QString name = QString::fromLatin1(QTest::currentDataTag());
        const QString shared = "deadline=none timeout=30s retry-after=floor max-retry-after=5m unsafe=auto "
                               "idempotency-key=off on=timeout,reset,truncated,refused,429,500,502,503,504";
        QCOMPARE(policyText(test::policyOf(QStringList{name, defaults, shared}.join(u' '))), name);
    }

    void theDefaultIsExponential() { QCOMPARE(test::policyOf("exponential"), Policy()); }

    void printsTheShortestText_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char *typed, const char *printed) {
            QTest::newRow(typed) << typed << printed;
        };
        row("retries=5", "exponential attempts=6");
        row(" FIXED  Delay=1500MS ", "fixed delay=1.5s");
        row("fixed timeout=none delay=0", "fixed delay=0 timeout=none");
        row("sliding for=120s", "sliding for=2m");
        row("scheduled attempts=4 waits=1s,5s,30s", "scheduled waits=1s,5s,30s");
        row("scheduled for=60s waits=1s", "scheduled waits=1s for=60s");
        row("scheduled attempts=unlimited waits=1s", "scheduled waits=1s attempts=unlimited");
        row("none on=503,5XX,dns,429", "none on=dns,429,5xx");
        row("linear jitter=spread:12.50% on=none", "linear jitter=spread:12.5% on=none");
    }
    void printsTheShortestText()
    {
        QFETCH(QString, typed);
        QTEST(policyText(test::policyOf(typed)), "printed");
    }

    void mistakesGetAPlaceAndAFix_data()
    {
        test::addMistakeColumns();
        const auto row = test::addMistake;
        row("«»", "The policy is empty; name a strategy, such as exponential or none");
        row("«exponental»", "Unknown strategy \"exponental\"; did you mean exponential?");
        row("«random»", "Unknown strategy \"random\"; use none, fixed, scheduled, linear, exponential, or a "
                        "preset such as sliding or curl");
        row("fixed «atempts»=3", "Unknown key \"atempts\"; did you mean attempts?");
        row("fixed delay=«5»", "delay needs a unit, such as 5s");
        row("«delay» = 5s", "\"delay\" is not a setting; write key=value with no spaces, as in delay=5s");
        row("attempts=3 «fixed»", "fixed must be the first word, and the only strategy");
        row("fixed «delay=»", "delay needs a value right after the =");
        row("delay=1s «delay»=2s", "delay is set twice; remove one");
        row("attempts=2 «retries»=1", "attempts and retries set the same thing; remove one");
        row("scheduled waits=1s «every»=1s", "waits and every set the same thing; remove one");
        row("fixed «factor»=2", "factor does not apply to fixed; it is for exponential");
        row("scheduled «delay»=2s", "delay does not apply to scheduled; use every");
        row("fixed «every»=2s", "every does not apply to fixed; use delay");
        row("attempts=«0»", "attempts counts the first try too, so it is at least 1");
        row("retries=«-1»", "retries needs a whole number, such as 3, or unlimited");
        row("retries=«99999999999999999999»", "retries is over the limit of 1,000,000,000; use unlimited");
        row("none attempts=«2»", "attempts needs a strategy that retries, such as fixed, in place of none");
        row("factor=«0.5»", "factor needs a number from 1 to 1000, such as 2 or 1.5");
        row("factor=«nan»", "factor needs a number from 1 to 1000, such as 2 or 1.5");
        row("scheduled waits=1s,«2»,3s", "waits needs a unit, such as 2s");
        row("timeout=«0»", "timeout must be more than 0; for no limit, use none");
        row("jitter=«ful»", "jitter cannot be \"ful\"; did you mean full?");
        row("jitter=«add»", "jitter needs the most to add, as in add:1s");
        row("jitter=add:«5»", "jitter needs a unit, such as 5s");
        row("jitter=«spread:120%»", "jitter needs a spread from 0% to 100%, as in spread:20%");
        row("jitter=«full:1s»", "jitter takes no amount after full; remove it");
        row("on=429,«timout»", "on cannot be \"timout\"; did you mean timeout?");
        row("on=«6xx»", "on cannot name 6xx; statuses go from 100 to 599");
        row("on=«429,,500»", "on has an empty item; write the list with no spaces, as in on=429,5xx");
        row("unsafe=«yes»", "unsafe cannot be \"yes\"; use auto, always or never");
    }
    void mistakesGetAPlaceAndAFix() { test::compareMistake(parsePolicy); }

    void settingAKeyLeavesTheRestAsTyped()
    {
        QCOMPARE(withPolicyKey("fixed Delay=1000ms on=5XX", u"delay", "2s"), "fixed delay=2s on=5XX");
        QCOMPARE(withPolicyKey("fixed bogus=1", u"on", " 429, 5xx "), "fixed bogus=1 on=429,5xx");
        QCOMPARE(withPolicyKey("fixed retries=2 delay=5", u"attempts", "9"), "fixed attempts=9 delay=5");
        QCOMPARE(withPolicyKey("scheduled every=1s", u"waits", "1s,2s"), "scheduled waits=1s,2s");
        QCOMPARE(withPolicyKey("fixed delay=1s delay=2s", u"delay", "3s"), "fixed delay=3s");
        QVERIFY(!parsePolicy(withPolicyKey("fixed", u"delay", "1 5s")));
    }

    void anEmptyValueRemovesOnlyItsKey()
    {
        QCOMPARE(withPolicyKey("fixed delay=2s for=9s", u"delay", ""), "fixed for=9s");
        QCOMPARE(withPolicyKey("scheduled every=1s", u"waits", ""), "scheduled every=1s");
        QCOMPARE(withPolicyKey("delay=2s", u"delay", " "), "exponential");
    }

    void aNewNameKeepsTheSettingsThatApplyToIt()
    {
        QCOMPARE(withPolicyName("linear step=2s timeout=5s attempts=9 on=5xx for=9s", "none"),
                 "none timeout=5s on=5xx for=9s");
        QCOMPARE(withPolicyName("unsafe=always jitter=full", "sliding"), "sliding unsafe=always jitter=full");
        QCOMPARE(withPolicyName("exponential attempts=7 factor=3 delay=2s", "fixed"),
                 "fixed attempts=7 delay=2s");
    }
};

REDIAL_TEST(PolicyTextTest)

} // namespace redial

#include "policy_text_test.moc"
