#include "core/retry/explain.h"
#include "tests/core/retry/policy_of.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

QString firstReason(const QString &text, const Outcome &outcome, Duration elapsed = {})
{
    const Policy policy = test::policyOf(text);
    return explain(RetryMachine(policy).decide(elapsed, outcome, Draw{0.25}), outcome, policy);
}

Outcome askedToWait(int seconds)
{
    return {.status = 429, .hint = {std::chrono::seconds(seconds), HintHeader::RetryAfter}};
}

} // namespace

class ExplainTest : public QObject
{
    Q_OBJECT

private slots:
    void backoffs()
    {
        QCOMPARE(firstReason("fixed", {503}), "1 s backoff");
        QCOMPARE(firstReason("delay=2s", {503}), "2 s backoff + 250 ms jitter");
        QCOMPARE(firstReason("jitter=spread:20%", {503}), "1 s backoff - 100 ms jitter");
        QCOMPARE(firstReason("jitter=full", {503}), "full jitter, drawn from 0 s to 1 s");
        QCOMPARE(firstReason("jitter=equal", {503}), "equal jitter, drawn from 500 ms to 1 s");
        QCOMPARE(firstReason("jitter=decorrelated", {503}), "decorrelated jitter, drawn from 1 s to 3 s");
        QCOMPARE(firstReason("delay=1m", {503}), "30 s backoff, capped by max-delay");
    }

    void hints()
    {
        QCOMPARE(firstReason("fixed", askedToWait(5)), "the server asked for 5 s (Retry-After)");
        QCOMPARE(firstReason("fixed delay=9s", askedToWait(5)),
                 "9 s backoff, longer than the Retry-After of 5 s");
        QCOMPARE(firstReason("fixed retry-after=ignore", askedToWait(5)),
                 "1 s backoff; Retry-After of 5 s ignored");
        QCOMPARE(firstReason("fixed", {.status = 429, .hint = {.malformed = HintHeader::RetryAfter}}),
                 "1 s backoff; Retry-After is malformed and was not used");
    }

    void stops()
    {
        QCOMPARE(firstReason("fixed", {404}), "the policy does not retry on 404");
        QCOMPARE(firstReason("fixed", {.failure = FailureKind::Dns}), "the policy does not retry on dns");
        QCOMPARE(firstReason("hint-bad=stop", {.status = 503, .hint = {.malformed = HintHeader::RetryAfter}}),
                 "Retry-After is malformed, and the policy stops at that");
        const ServerHint partlyRead{.source = HintHeader::RetryAfter, .malformed = HintHeader::RetryAfterMs};
        QCOMPARE(firstReason("hint-bad=stop", {.status = 404, .hint = partlyRead}),
                 "the policy does not retry on 404");
        QCOMPARE(firstReason("none", {503}), "retries are off");
        QCOMPARE(firstReason("fixed", {.status = 500, .repeatability = Repeatability::Unsafe}),
                 "the request may have been applied");
        QCOMPARE(firstReason("unsafe=never", {.status = 429, .repeatability = Repeatability::Unsafe}),
                 "the policy never repeats this method");
        QCOMPARE(firstReason("fixed for=1s", {503}), "a wait of 1 s would reach the 1 s time limit");
        QCOMPARE(firstReason("deadline=4s", askedToWait(5)),
                 "the server asked for 5 s, which would reach the 4 s deadline");
        QCOMPARE(firstReason("deadline=4s", askedToWait(900)),
                 "the server asked for 15 min, over the max-retry-after of 5 min");
        QCOMPARE(firstReason("deadline=4s", {.failure = FailureKind::Timeout}, std::chrono::seconds(4)),
                 "the 4 s deadline has passed");
    }
};

REDIAL_TEST(ExplainTest)

} // namespace redial

#include "explain_test.moc"
