#include "core/base/duration.h"

#include "core/base/text.h"

#include <array>

namespace redial {
namespace {

using namespace std::chrono_literals;

struct Unit {
    QStringView suffix;
    Duration size;
};

constexpr std::array Units{Unit{u"h", 1h}, Unit{u"m", 1min}, Unit{u"s", 1s}, Unit{u"ms", 1ms}};

QString twoUnits(qint64 count, int ratio, QStringView large, QStringView small)
{
    const QString whole = u"%1 %2"_s.arg(groupedNumber(count / ratio), large);
    return count % ratio == 0 ? whole : u"%1 %2 %3"_s.arg(whole, QString::number(count % ratio), small);
}

} // namespace

Result<Duration> parseDuration(QStringView text)
{
    if (text.startsWith(u'-'))
        return std::unexpected(Diagnostic{"cannot be negative"});

    const auto *const digitsEnd =
        std::ranges::find_if(text, [](QChar c) { return !c.isDigit() && c != u'.'; });
    const QStringView digits(text.begin(), digitsEnd);
    const QStringView suffix(digitsEnd, text.end());
    const std::optional<double> number = parseDecimal(digits);
    if (!number)
        return std::unexpected(Diagnostic{"needs a duration, such as 250ms, 1.5s, 2m or 1h"});
    if (suffix.isEmpty()) {
        if (*number == 0)
            return Duration::zero();
        return std::unexpected(Diagnostic{u"needs a unit, such as %1s"_s.arg(excerpt(digits))});
    }

    for (const Unit &unit : Units) {
        if (!sameWord(suffix, unit.suffix))
            continue;
        const Duration duration = scaled(unit.size, *number);
        if (duration > LongestSetting)
            return std::unexpected(
                Diagnostic{u"is over the limit of %1, a year"_s.arg(durationText(LongestSetting))});
        return duration;
    }
    return std::unexpected(Diagnostic{"needs one number and one of the units ms, s, m or h, such as 90s"});
}

QString durationText(Duration duration)
{
    if (duration == 0s)
        return "0";
    if (duration % 1h == 0s)
        return u"%1h"_s.arg(duration / 1h);
    if (duration % 1min == 0s && duration > 1min)
        return u"%1m"_s.arg(duration / 1min);
    if (duration >= 1s)
        return decimalText(toSeconds(duration)) + u's';
    return decimalText(toMilliseconds(duration)) + u"ms"_s;
}

QString describeDuration(Duration duration)
{
    if (duration >= Forever)
        return "over 100 years";
    if (duration == 0s)
        return "0 s";
    if (duration < 999'500us)
        return QString::number(toMilliseconds(duration), 'g', duration < 10ms ? 2 : 3) + u" ms"_s;
    if (duration < 99'950ms)
        return QString::number(toSeconds(duration), 'g', 3) + u" s"_s;
    if (duration < 1h)
        return twoUnits(std::chrono::round<std::chrono::seconds>(duration).count(), 60, u"min", u"s");
    if (duration < 48h)
        return twoUnits(std::chrono::round<std::chrono::minutes>(duration).count(), 60, u"h", u"min");
    return twoUnits(std::chrono::round<std::chrono::hours>(duration).count(), 24, u"d", u"h");
}

} // namespace redial
