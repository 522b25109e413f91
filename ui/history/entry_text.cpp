#include "ui/history/entry_text.h"

#include <QDir>

namespace redial::ui {

QString titleOf(const HistoryEntry &entry)
{
    const QString method = entry.method + u' ';
    if (entry.label.startsWith(method))
        return entry.label.sliced(method.size());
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

QString describeEffort(const HistoryEntry &entry)
{
    return u"%1 in %2"_s.arg(counted(entry.attempts, u"attempt"), describeDuration(entry.duration));
}

QString describeEntry(const HistoryEntry &entry)
{
    return u"%1\n%2 %3\n%4; %5; stop: %6\n%7"_s
        .arg(entry.label, entry.method, entry.url, entry.outcome, describeEffort(entry),
             nameOf(StopNames, entry.stop), describeOrigin(entry))
        .trimmed();
}

QString describeCuts(const QList<CutBody> &cuts, const HistoryLimits &limits)
{
    if (cuts.isEmpty())
        return {};
    const CutBody &latest = cuts.first();
    QString text = u"The %1 of attempt %2 is cut to %3 of its %4. "_s.arg(
        latest.body.isResponse ? u"response" : u"request", groupedNumber(latest.body.attempt),
        describeSize(latest.kept), describeSize(latest.body.size));
    if (cuts.size() > 1)
        text += u"In all, %1 bodies are cut. "_s.arg(groupedNumber(cuts.size()));
    return text
           + u"History keeps up to %1 of a body, and %2 for a run."_s.arg(describeSize(limits.bodyBytes),
                                                                          describeSize(limits.runBodyBytes));
}

} // namespace redial::ui
