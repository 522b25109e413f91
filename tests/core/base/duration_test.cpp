#include "core/base/duration.h"
#include "tests/core/base/mistakes.h"
#include "tests/support/suite.h"

#include <limits>

namespace redial {

using namespace std::chrono_literals;

class DurationTest : public QObject
{
    Q_OBJECT

private slots:
    void readsAndPrints_data()
    {
        QTest::addColumn<Duration>("duration");
        QTest::addColumn<QString>("exact");
        QTest::addColumn<QString>("rounded");
        const auto row = [](const char *typed, Duration duration, const char *exact, const char *rounded) {
            QTest::newRow(typed) << duration << exact << rounded;
        };
        row("0", 0s, "0", "0 s");
        row("0.001ms", 1us, "0.001ms", "0.001 ms");
        row("1.26ms", 1260us, "1.26ms", "1.3 ms");
        row(".25s", 250ms, "250ms", "250 ms");
        row("999.7ms", 999700us, "999.7ms", "1 s");
        row("2412MS", 2412ms, "2.412s", "2.41 s");
        row("1m", 60s, "60s", "60 s");
        row("99.97s", 99970ms, "99.97s", "1 min 40 s");
        row("1.5h", 90min, "90m", "1 h 30 min");
        row("8760h", LongestSetting, "8760h", "365 d");
    }
    void readsAndPrints()
    {
        QFETCH(Duration, duration);
        const Result<Duration> parsed = parseDuration(QString::fromLatin1(QTest::currentDataTag()));
        QVERIFY(parsed);
        QCOMPARE(parsed->count(), duration.count());
        QTEST(durationText(duration), "exact");
        QTEST(describeDuration(duration), "rounded");
    }

    void mistakesNameTheFix_data()
    {
        test::addMistakeColumns();
        test::addMistake("5", "needs a unit, such as 5s");
        test::addMistake("-1s", "cannot be negative");
        for (const char *text : {"", "s", ".s", "1.2.3s", "٣s"})
            test::addMistake(text, "needs a duration, such as 250ms, 1.5s, 2m or 1h");
        for (const char *text : {"1m30s", "5sec", "1e3s"})
            test::addMistake(text, "needs one number and one of the units ms, s, m or h, such as 90s");
        test::addMistake("8761h", "is over the limit of 8760h, a year");
        test::addMistake(QByteArray(400, '9').append('s').constData(), "is over the limit of 8760h, a year");
    }
    void mistakesNameTheFix() { test::compareMistake(parseDuration); }

    void arithmeticSaturates()
    {
        QCOMPARE(saturatingAdd(Forever, Forever), Forever);
        QCOMPARE(scaled(1s, std::numeric_limits<double>::infinity()), Forever);
        QCOMPARE(scaled(0s, std::numeric_limits<double>::infinity()), Duration());
        QCOMPARE(fromSeconds(-1), Duration());
        QCOMPARE(describeDuration(Forever), "over 100 years");
    }
};

REDIAL_TEST(DurationTest)

} // namespace redial

#include "duration_test.moc"
