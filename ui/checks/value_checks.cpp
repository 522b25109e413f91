#include "ui/checks/value_checks.h"

#include "core/base/text.h"
#include "core/checks/capture.h"

#include <QObject>
#include <QRegularExpression>

namespace redial::ui {

QList<OfferedCheck> checksOfferedFor(const JsonSpot &spot, const Secrets &secrets)
{
    constexpr qsizetype LongestExpected = 200;
    if (secrets.masked(spot.path).contains(Secrets::Mask))
        return {};
    static const QRegularExpression unfit(uR"(\W+)"_s);
    const QString name = spot.name.isEmpty() ? u"value"_s : spot.name.left(60).replace(unfit, u"_"_s);
    const bool isComparable = !spot.literal.isEmpty() && spot.literal.size() <= LongestExpected
                              && !capturesSecret(name)
                              && !secrets.masked(spot.literal).contains(Secrets::Mask);
    const QString check = spot.path + (isComparable ? u" == "_s + spot.literal : u" exists"_s);
    return {
        {QObject::tr("Capture as {{%1}}").arg(name), {CheckLine::Kind::Capture, name + u" = "_s + spot.path}},
        {QObject::tr("Expect %1").arg(excerpt(check, 60).replace(u'&', u"&&"_s)),
         {CheckLine::Kind::Expect, check}}};
}

} // namespace redial::ui
