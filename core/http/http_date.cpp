#include "core/http/http_date.h"

#include "core/base/text.h"

#include <QLocale>
#include <QTimeZone>

namespace redial {

QByteArray httpDate(const QDateTime &time, DateForm form)
{
    const QDateTime utc = time.toUTC();
    const auto formatted = [&utc](QStringView format) {
        return QLocale::c().toString(utc, format).toLatin1();
    };
    switch (form) {
    case DateForm::Imf: return formatted(u"ddd, dd MMM yyyy hh:mm:ss 'GMT'");
    case DateForm::Rfc850: return formatted(u"dddd, dd-MMM-yy hh:mm:ss 'GMT'");
    case DateForm::Asctime:
        return formatted(u"ddd MMM ") + formatted(u"d").rightJustified(2) + formatted(u" hh:mm:ss yyyy");
    case DateForm::Epoch: break;
    }
    return QByteArray::number(utc.toSecsSinceEpoch());
}

std::optional<QDateTime> parseHttpDate(const QByteArray &text, const QDateTime &now)
{
    // The date and the time are read apart: read together, Qt checks them against the local time zone.
    const QStringList words = QString::fromLatin1(text).replace(u'-', u' ').split(u' ', Qt::SkipEmptyParts);
    const bool asctime = words.size() == 5;
    if (!asctime && (words.size() != 6 || (!sameWord(words[5], u"GMT") && !sameWord(words[5], u"UTC"))))
        return std::nullopt;

    const QString &yearText = words[asctime ? 4 : 3];
    const std::optional<qint64> digits = parseCount(yearText);
    if (!digits || (yearText.size() != 2 && yearText.size() != 4))
        return std::nullopt;
    int year = static_cast<int>(*digits);
    if (yearText.size() == 2) {
        const int latest = now.toUTC().date().year() + 50;
        year = latest - (latest - year) % 100;
    }

    const QString day =
        u"%1 %2 %3"_s.arg(words[asctime ? 2 : 1], words[asctime ? 1 : 2], QString::number(year));
    const QDate date = QLocale::c().toDate(day, u"d MMM yyyy"_s);
    const QTime time = QTime::fromString(words[asctime ? 3 : 4], Qt::ISODate);
    if (!date.isValid() || !time.isValid())
        return std::nullopt;
    return QDateTime(date, time, QTimeZone::utc());
}

} // namespace redial
