#include "core/http/http_date.h"
#include "tests/support/suite.h"

namespace redial {

class HttpDateTest : public QObject
{
    Q_OBJECT

private slots:
    void writesAndReadsEachForm()
    {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(784111777).toOffsetFromUtc(9 * 3600);
        QCOMPARE(httpDate(time), "Sun, 06 Nov 1994 08:49:37 GMT");
        QCOMPARE(httpDate(time, DateForm::Rfc850), "Sunday, 06-Nov-94 08:49:37 GMT");
        QCOMPARE(httpDate(time, DateForm::Asctime), "Sun Nov  6 08:49:37 1994");
        QCOMPARE(httpDate(time, DateForm::Epoch), "784111777");
        for (const DateForm form : {DateForm::Imf, DateForm::Rfc850, DateForm::Asctime}) {
            for (const QDateTime &each : {time, time.addSecs(10 * 86400 + 12 * 3600)})
                QCOMPARE(parseHttpDate(httpDate(each, form), time), each);
        }
    }

    void aShortYearIsAtMostFiftyYearsAhead()
    {
        const QDateTime now(QDate(2030, 6, 1), QTime(12, 0));
        const auto yearOf = [&now](const QByteArray &text) {
            return parseHttpDate(text, now).value_or(QDateTime()).date().year();
        };
        QCOMPARE(yearOf("Monday, 01-Jan-80 00:00:00 GMT"), 2080);
        QCOMPARE(yearOf("Thursday, 01-Jan-81 00:00:00 GMT"), 1981);
    }

    void refusesOtherText()
    {
        for (const char *text : {"", "1994-11-06T08:49:37Z", "Sun, 06 Nov 1994 08:49:37 JST",
                                 "Sun, 06 Nov 1994 08:49:37", "Sun, 06 Nov 1994 25:49:37 GMT",
                                 "Sun, 06 Nov 1994 08:49:37+09:00 GMT", "Sun, 06 Nob 1994 08:49:37 GMT"})
            QVERIFY2(!parseHttpDate(text, QDateTime::currentDateTimeUtc()), text);
    }
};

REDIAL_TEST(HttpDateTest)

} // namespace redial

#include "http_date_test.moc"
