#include "core/execution/date_text.h"

#include "core/base/text.h"
#include "core/http/http_date.h"

#include <QLocale>
#include <QRegularExpression>

namespace redial {
namespace {

QString zoneText(const QDateTime &time, QStringView separator)
{
    const QTime offset = QTime(0, 0).addSecs(std::abs(time.offsetFromUtc()));
    return (time.offsetFromUtc() < 0 ? u'-' : u'+') + offset.toString(u"HH") + separator.toString()
           + offset.toString(u"mm");
}

QString dateFieldText(const QDateTime &time, const QString &letters)
{
    const QLocale english = QLocale::c();
    switch (letters.front().unicode()) {
    case u'Y':
    case u'D': return english.toString(time, letters.toLower());
    case u'h':
        return QString::number((time.time().hour() + 11) % 12 + 1).rightJustified(letters.size(), u'0');
    case u'S':
    case u'f': return english.toString(time, u"zzz").leftJustified(letters.size(), u'0', true);
    case u'A':
    case u't': return english.toString(time, u"AP");
    case u'X': return QString::number(time.toSecsSinceEpoch());
    case u'x': return QString::number(time.toMSecsSinceEpoch());
    case u'Z':
    case u'z': return zoneText(time, letters == u"ZZ" ? u"" : u":");
    default: return english.toString(time, letters);
    }
}

QString patternedDate(const QDateTime &time, const QString &pattern)
{
    static const QRegularExpression token(
        uR"((?|\[([^\]]{0,100})\]|'([^']{0,100})'|\\(.))|(YYYY|YY|yyyy|yy|M{1,4}|DD?|d{1,4}|HH?|hh?|mm?|ss?|SSS|f{1,7}|tt|ZZ?|zzz|[AaXx])|(.))"_s);
    // To .NET, whose years are in lower case, Z is only a letter.
    const bool isDotNet = pattern.contains(u"yy");
    QString text;
    for (const QRegularExpressionMatch &match : token.globalMatch(pattern)) {
        const QString letters = match.captured(2);
        if (letters.isEmpty() || (isDotNet && letters == u"Z"))
            text += match.captured(match.lastCapturedIndex());
        else
            text += dateFieldText(time, letters);
    }
    return text;
}

} // namespace

Result<QString> dateText(const QDateTime &time, const QString &format)
{
    const bool isUtc = time.timeSpec() == Qt::UTC;
    if (sameWord(format, u"iso8601"))
        return isUtc ? time.toString(Qt::ISODateWithMs) : patternedDate(time, u"YYYY-MM-DDTHH:mm:ssZ"_s);
    if (sameWord(format, u"rfc1123"))
        return isUtc ? QString::fromLatin1(httpDate(time))
                     : patternedDate(time, u"ddd, DD MMM YYYY HH:mm:ss ZZ"_s);
    if (format.size() > 2 && format.front() == format.back() && QStringView(u"\"'").contains(format.front()))
        return patternedDate(time, format.sliced(1).chopped(1));
    return std::unexpected(
        Diagnostic{"needs a format: iso8601, rfc1123, or one in quotes such as \"YYYY-MM-DD\""});
}

Result<QDateTime> shiftedTime(const QDateTime &time, const QStringList &offset)
{
    if (offset.isEmpty())
        return time;
    static const QHash<QString, qint64> milliseconds{{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}};
    bool isNumber = false;
    const int count = offset.first().toInt(&isNumber);
    const QString unit = isNumber && offset.size() == 2 ? offset.last() : QString();

    QDateTime shifted;
    if (milliseconds.contains(unit))
        shifted = time.addMSecs(count * milliseconds[unit]);
    else if (unit == u"d" || unit == u"w")
        shifted = time.addDays(qint64{count} * (unit == u"w" ? 7 : 1));
    else if (unit == u"M" || unit == u"y")
        shifted = time.addMonths(std::clamp(count, -200'000, 200'000) * (unit == u"y" ? 12 : 1));
    else
        return std::unexpected(
            Diagnostic{"needs its offset as a whole number and y, M, w, d, h, m, s or ms, as in -3 h"});
    if (shifted.date().year() < 1 || shifted.date().year() > 9999)
        return std::unexpected(Diagnostic{"has an offset that leads out of the years 1 to 9999"});
    return shifted;
}

} // namespace redial
