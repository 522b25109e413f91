#include "core/http/fault_script.h"
#include "tests/core/base/mistakes.h"
#include "tests/support/suite.h"

namespace redial {
namespace {

Result<FaultScript> parseServerScript(const QString &text)
{
    return FaultScript::parse(text, FaultScript::Use::Server);
}

Headers scriptedHeadersOf(const QString &text)
{
    return parseServerScript(text)->stepFor(0).headersAt(QDateTime::fromSecsSinceEpoch(784111777));
}

} // namespace

class FaultScriptTest : public QObject
{
    Q_OBJECT

private slots:
    void stepsRepeatAndTheLastGoesOn()
    {
        const FaultScript script = *parseServerScript("503*2, 429 retry-after:1*2,500 *1,201");
        QList<int> statuses;
        for (int request = 0; request < 7; ++request)
            statuses.append(script.stepFor(request).status);
        QCOMPARE(statuses, (QList{503, 503, 429, 429, 500, 201, 201}));
        QCOMPARE(parseServerScript("503*1000000000,200")->stepFor(999999999).status, 503);
        QCOMPARE(FaultScript().stepFor(5).status, 200);
    }

    void readsEveryAction()
    {
        const auto script = FaultScript::parse("RESET,close,hang,truncate,trickle,drop-reply,refused",
                                               FaultScript::Use::Plan);
        qint64 request = 0;
        for (const FaultAction action :
             {FaultAction::Reset, FaultAction::Close, FaultAction::Hang, FaultAction::Truncate,
              FaultAction::Trickle, FaultAction::DropReply, FaultAction::Refuse})
            QCOMPARE(script->stepFor(request++).action, action);
    }

    void delayAndBodyAreNotHeaders()
    {
        const FaultStep step = parseServerScript(u"delay:200ms 200 body:\"a, \\\"b\\\" *3\""_s)->stepFor(0);
        QCOMPARE(step.delay, std::chrono::milliseconds(200));
        QCOMPARE(step.body, "a, \"b\" *3");
        QCOMPARE(step.repeats, 1);
        QVERIFY(step.headers.isEmpty());
    }

    void headersKeepTheirText()
    {
        QCOMPARE(
            scriptedHeadersOf("302 location:http://h:81/a X-A:\"1, 2\" x-a:-5 b:\"date+3\" c:\"\""),
            (Headers{
                {"location", "http://h:81/a"}, {"X-A", "1, 2"}, {"x-a", "-5"}, {"b", "date+3"}, {"c", ""}}));
        QCOMPARE(scriptedHeadersOf("429 ratelimit:\"burst\";r=0;t=5").value("RateLimit"),
                 "\"burst\";r=0;t=5");
    }

    void datesAreRelativeToWhenTheStepIsPlayed()
    {
        QCOMPARE(scriptedHeadersOf("503 a:date+3 b:rfc850+3 c:asctime-10 d:epoch+3"),
                 (Headers{{"a", "Sun, 06 Nov 1994 08:49:40 GMT"},
                          {"b", "Sunday, 06-Nov-94 08:49:40 GMT"},
                          {"c", "Sun Nov  6 08:49:27 1994"},
                          {"d", "784111780"}}));
    }

    void mistakesGetAPlaceAndAFix_data()
    {
        test::addMistakeColumns();
        const auto row = test::addMistake;
        row("503,«»,200", "A step is missing; write steps between commas, such as 503,503,200");
        row("503, «rest»", "Unknown step \"rest\"; did you mean reset?");
        row("«600»", "600 is not a final status; use 200 to 599");
        row("503 «200»", "Put a comma before \"200\" to make it a step, or write a header as name:value");
        row("503«*0»", "Repeat a step 1 to 1,000,000,000 times, as in 503*3");
        row("503«*x»", "Repeat a step 1 to 1,000,000,000 times, as in 503*3");
        row("200 delay:«5»", "delay needs a unit, such as 5s");
        row("«delay:5s»", "The step needs a status or a fault, as in 200 delay:5s");
        row("429 «retry-after:» 2", "retry-after needs its value right after the colon, with no space");
        row("200 «a/b:1»", "\"a/b\" is not a header name");
        row("200 a:«\"b,200»", "The quote is never closed; end the value with \"");
        row("200 a:«\"b\nc\"»", "A header cannot hold a line break or control character");
        row("«refused»", "A listening server cannot refuse a connection, so refused is only for plans; use "
                         "reset, or a lab's outage");
    }
    void mistakesGetAPlaceAndAFix() { test::compareMistake(parseServerScript); }
};

REDIAL_TEST(FaultScriptTest)

} // namespace redial

#include "fault_script_test.moc"
