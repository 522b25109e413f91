// Qt comes first, because the moc of Qt 6.4 cannot read <compare> before it.
#include "tests/support/suite.h"

#include "core/base/random.h"
#include "core/json/json_number.h"

namespace redial {

class JsonNumberTest : public QObject
{
    Q_OBJECT

    /// One of the many ways to write a whole number.
    static std::string spelling(qint64 number, Random &random)
    {
        const std::size_t zeros = random.bits() % 4;
        std::string digits = std::to_string(std::abs(number)) + std::string(zeros, '0');
        const std::size_t decimals = random.bits() % digits.size();
        if (decimals > 0)
            digits.insert(digits.size() - decimals, ".");
        const qint64 exponent = static_cast<qint64>(decimals) - static_cast<qint64>(zeros);
        return (number < 0 ? "-" : "") + digits + "e" + std::to_string(exponent);
    }

private slots:
    void ordersExactly()
    {
        const auto ascending = std::to_array<std::string_view>(
            {"-1e400", "-10", "-9.5", "-1e-400", "0", "1e-99999999999999999999", "0.1",
             "0.10000000000000000001", "2", "10", "9007199254740992", "9007199254740993", "1e400"});
        for (std::size_t i = 0; i < ascending.size(); ++i) {
            for (std::size_t j = 0; j < ascending.size(); ++j)
                QVERIFY2(compareNumbers(ascending[i], ascending[j]) == (i <=> j), ascending[i].data());
        }
    }

    void ignoresSpelling()
    {
        QVERIFY(std::is_eq(compareNumbers("2.0", "2")));
        QVERIFY(std::is_eq(compareNumbers("1e2", "100")));
        QVERIFY(std::is_eq(compareNumbers("0.05E+1", "0.5")));
        QVERIFY(std::is_eq(compareNumbers("-0.0", "0e7")));
    }

    void agreesWithIntegers()
    {
        Random random(1);
        for (int round = 0; round < 20'000; ++round) {
            const auto magnitude = static_cast<qint64>(random.bits() >> 2U);
            const qint64 a = (round % 2 == 0 ? magnitude : -magnitude) / (qint64{1} << (round % 63));
            const qint64 b = a + static_cast<qint64>(random.bits() % 3) - 1;
            const std::string left = spelling(a, random);
            QVERIFY2(isNumberText(left), left.c_str());
            QVERIFY2(compareNumbers(left, spelling(b, random)) == (a <=> b), left.c_str());
        }
    }

    void refusesOtherText()
    {
        for (const char *text : {"", "-", "+1", ".5", "1.", "1e", "1e+", "1 ", "0x10", "1.2.3"})
            QVERIFY2(!isNumberText(text), text);
    }
};

REDIAL_TEST(JsonNumberTest)

} // namespace redial

#include "json_number_test.moc"
