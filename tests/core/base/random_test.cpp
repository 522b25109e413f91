#include "core/base/random.h"
#include "tests/support/suite.h"

#include <array>

namespace redial {

class RandomTest : public QObject
{
    Q_OBJECT

private slots:
    /// SplitMix64's own sequence. If it changed, saved seeds would no longer replay.
    void theSequenceIsFixed()
    {
        Random random(0);
        QCOMPARE(random.bits(), 0xe220a8397b1dcdafU);
        QCOMPARE(random.bits(), 0x6e789e6aa1b965f4U);
        QCOMPARE(Random(0).draw().unit, 0.8833108082136426);
    }

    void drawsFillTheUnitRangeEvenly()
    {
        Random random(7);
        std::array<int, 10> tenths{};
        for (int i = 0; i < 100000; ++i)
            ++tenths.at(static_cast<std::size_t>(random.draw().unit * 10));
        for (const int count : tenths)
            QVERIFY(count > 9500 && count < 10500);
    }
};

REDIAL_TEST(RandomTest)

} // namespace redial

#include "random_test.moc"
