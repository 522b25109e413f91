#include "core/base/ticks.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace redial {
namespace {

/// The least of 1, 2, 5, 10, 20... that is at least `rough`.
qint64 roundStep(double rough)
{
    for (qint64 power = 1;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (static_cast<double>(digit * power) >= rough)
                return digit * power;
        }
    }
}

} // namespace

QList<Tick> timeTicks(double from, double to, double most)
{
    struct Unit {
        qint64 microseconds;
        QStringView name;
    };
    static constexpr std::array Units{Unit{86'400'000'000, u"d"}, Unit{3'600'000'000, u"h"},
                                      Unit{60'000'000, u"min"}, Unit{1'000'000, u"s"}};
    const double rough = (to - from) * 1e6 / std::max(most, 1.0);
    const auto *const large = std::ranges::find_if(
        Units, [rough](const Unit &unit) { return rough > 0.6 * static_cast<double>(unit.microseconds); });
    const bool subSecond = large == Units.end();
    const Unit fine = to < 1 ? Unit{1000, u"ms"} : Units.back();
    const Unit unit = subSecond ? fine : *large;
    const qint64 step = subSecond
                            ? roundStep(rough)
                            : unit.microseconds * roundStep(rough / static_cast<double>(unit.microseconds));

    QList<Tick> ticks;
    const auto first = static_cast<qint64>(std::ceil(std::max(from, 0.0) * 1e6 / static_cast<double>(step)));
    for (qint64 time = first * step; static_cast<double>(time) <= to * 1e6; time += step)
        ticks.append(
            {static_cast<double>(time) / 1e6,
             u"%1 %2"_s.arg(decimalText(static_cast<double>(time) / static_cast<double>(unit.microseconds)),
                            unit.name)});
    return ticks;
}

QList<Tick> numberTicks(qint64 first, qint64 last, double most)
{
    const qint64 step = roundStep(static_cast<double>(last - first + 1) / std::max(most, 1.0));
    QList<Tick> ticks;
    for (qint64 number = (first + step - 1) / step * step; number <= last; number += step)
        ticks.append({static_cast<double>(number), u'#' + groupedNumber(number)});
    return ticks;
}

} // namespace redial
