#include "ui/history/entry_text.h"

#include <QDir>

namespace redial::ui {

QString titleOf(const HistoryEntry &entry)
{
    return entry.label.isEmpty() ? entry.url : entry.label;
}

QString briefMoment(const QDateTime &when)
{
    const QDateTime local = when.toLocalTime();
    const QDate today = QDate::currentDate();
    if (local.date() == today)
        return local.toString(u"hh:mm:ss");
    return local.date().year() == today.year() ? local.toString(u"d MMM hh:mm")
                                               : local.toString(u"d MMM yyyy");
}

QString describeMoment(const QDateTime &when)
{
    return when.toLocalTime().toString(u"d MMM yyyy, hh:mm:ss");
}

QString describeOrigin(const HistoryEntry &entry)
{
    const QDir workspace(entry.workspace);
    QStringList parts{describeMoment(entry.when),
                      entry.workspace.isEmpty() || entry.file.isEmpty()
                          ? QFileInfo(entry.file).fileName()
                          : workspace.dirName() + u'/' + workspace.relativeFilePath(entry.file),
                      entry.environment};
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString describeCuts(const QList<CutBody> &cuts, const HistoryLimits &limits)
{
    if (cuts.isEmpty())
        return {};
    const CutBody &latest = cuts.first();
    const QString others =
        cuts.size() > 1 ? u", and %1 cut too"_s.arg(
            cuts.size() == 2 ? u"one more body is"_s : u"%1 more are"_s.arg(groupedNumber(cuts.size() - 1)))
                        : QString();
    return u"The %1 of attempt %2 is cut to %3 of its %4%5. History keeps up to %6 of a body, and %7 for a run."_s
        .arg(latest.body.isResponse ? u"response" : u"request", groupedNumber(latest.body.attempt),
             describeSize(latest.kept), describeSize(latest.body.size), others,
             describeSize(limits.bodyBytes), describeSize(limits.runBodyBytes));
}

} // namespace redial::ui
