#include "core/base/alarm.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace redial {

using namespace std::chrono_literals;

class AlarmTest : public QObject
{
    Q_OBJECT

private slots:
    void isNeverEarly()
    {
        Alarm alarm;
        QSignalSpy rang(&alarm, &Alarm::rang);
        Clock::time_point rangAt;
        connect(&alarm, &Alarm::rang, this, [&rangAt] { rangAt = Clock::now(); });
        // The longest is made of two sleeps.
        for (const Duration delay : {0us, 1us, 400us, 999us, 1001us, 2500us, 20300us, 1050000us}) {
            const Clock::time_point due = Clock::now() + delay;
            alarm.ringAt(due);
            QVERIFY(rang.wait(30000));
            QVERIFY(rangAt >= due);
            QVERIFY(!alarm.isSet());
        }
        QCOMPARE(rang.size(), 8);
    }

    void staysSilentWhenStoppedOrPutOff()
    {
        Alarm stopped;
        Alarm putOff;
        Alarm later;
        const QSignalSpy stoppedRang(&stopped, &Alarm::rang);
        const QSignalSpy putOffRang(&putOff, &Alarm::rang);
        stopped.ringAfter(1ms);
        stopped.stop();
        putOff.ringAfter(1ms);
        putOff.ringAfter(Forever);
        later.ringAfter(20ms);

        QVERIFY(QSignalSpy(&later, &Alarm::rang).wait(30000));
        QCOMPARE(stoppedRang.size() + putOffRang.size(), 0);
        QVERIFY(putOff.isSet());
        QVERIFY(putOff.remaining() > LongestSetting);
    }
};

REDIAL_TEST(AlarmTest)

} // namespace redial

#include "alarm_test.moc"
