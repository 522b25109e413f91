#include "core/base/random.h"
#include "core/base/text.h"
#include "core/checks/check.h"
#include "tests/support/suite.h"

namespace redial {

class CheckParserTest : public QObject
{
    Q_OBJECT

private slots:
    void pointsAtMistakes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("span");
        QTest::addColumn<QString>("fix");
        const auto row = [](const char *text, const char *span, const char *fix) {
            QTest::newRow(text) << text << span << fix;
        };
        row(" ", "", "status == 200");
        row("staus == 200", "staus", "did you mean status?");
        row(".id == 1", ".id", "$.id");
        row("== 200", "==", "use status");
        row("status", "", "needs an operator");
        row("status = 200", "=", "did you mean ==?");
        row("status===200", "===", "did you mean ==?");
        row("status ==", "==", "needs a value");
        row("status == 2xx", "2xx", "status matches ^2");
        row("attempts < few", "few", "whole number");
        row("duration < 500", "500", "needs a unit");
        row("duration contains 5", "contains", "duration < 500ms");
        row("header == 1", "==", "needs a name");
        row("header ETag: exists", ":", "remove it");
        row("header Age > old", "old", "number");
        row("body contain x", "contain", "did you mean contains?");
        row("body exists yes", "yes", "remove it");
        row("body matches (a", "(a", "use contains");
        row("$.a == \"done", "\"done", "end it with");
        row("$.a < true", "true", "use == or !=");
        row("  $.a[x] == 1", "x", "in quotes");
    }

    void pointsAtMistakes()
    {
        QFETCH(QString, text);
        QFETCH(QString, fix);
        const Result<Check> check = Check::parse(text, Check::Kind::Expect);
        QVERIFY(!check);
        QTEST(text.sliced(check.error().offset, check.error().length), "span");
        QVERIFY2(check.error().message.contains(fix), qPrintable(check.error().message));
    }

    void anyTextRunsOrIsRefusedWithASpan()
    {
        const QStringList pieces =
            u"status,header,body,duration,$,.a,[, , ,==,<,contains,matches,exists,1,s,\",',\\"_s.split(u',');
        Random random(3);
        for (int round = 0; round < 50'000; ++round) {
            QString text = pieces[round % 5];
            for (int i = 0; i < round % 7; ++i)
                text += pieces[static_cast<qsizetype>(random.bits() % pieces.size())];
            const Result<Check> check = Check::parse(text, Check::Kind::Expect);
            const bool sound = check ? !evaluateChecks({*check}, {}).results[0].actual.isEmpty()
                                     : check.error().offset >= 0
                                           && check.error().offset + check.error().length <= text.size();
            QVERIFY2(sound, qPrintable(text));
        }
    }
};

REDIAL_TEST(CheckParserTest)

} // namespace redial

#include "check_parser_test.moc"
