#include "core/retry/triggers.h"

namespace redial {
namespace {

/// The first and the last of `429`, `5xx` or `502-599`.
std::optional<std::pair<qint64, qint64>> statusRangeOf(QStringView text)
{
    if (text.size() == 3 && text.endsWith(u"xx", Qt::CaseInsensitive)) {
        const std::optional<qint64> hundreds = parseCount(text.first(1));
        return hundreds ? std::optional(std::pair(*hundreds * 100, *hundreds * 100 + 99)) : std::nullopt;
    }
    const qsizetype dash = text.indexOf(u'-');
    const std::optional<qint64> first = parseCount(dash < 0 ? text : text.first(dash));
    const std::optional<qint64> last = parseCount(text.sliced(dash + 1));
    return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

std::optional<Diagnostic> readTrigger(Triggers &triggers, Word item)
{
    if (const auto range = statusRangeOf(item.text)) {
        if (range->first < Triggers::FirstStatus || range->second > Triggers::LastStatus
            || range->first > range->second)
            return item.problem(u"cannot name %1; statuses go from 100 to 599"_s.arg(excerpt(item.text)));
        for (qint64 status = range->first; status <= range->second; ++status)
            triggers.add(static_cast<int>(status));
        return std::nullopt;
    }
    QStringList names{"a status", "5xx"};
    for (const FailureKind failure : Triggers::Failures) {
        names.append(nameOf(FailureNames, failure));
        if (sameWord(item.text, names.last())) {
            triggers.add(failure);
            return std::nullopt;
        }
    }
    return item.problem(u"cannot be \"%1\"; %2"_s.arg(excerpt(item.text), suggestion(item.text, names)));
}

} // namespace

Triggers Triggers::usual()
{
    Triggers triggers;
    for (const FailureKind failure :
         {FailureKind::Timeout, FailureKind::Reset, FailureKind::Truncated, FailureKind::Refused})
        triggers.add(failure);
    for (const int status : {429, 500, 502, 503, 504})
        triggers.add(status);
    return triggers;
}

Result<Triggers> Triggers::parse(Word text)
{
    Triggers triggers;
    if (sameWord(text.text, u"none"))
        return triggers;
    for (const Word &item : splitItems(text)) {
        if (item.text.isEmpty())
            return std::unexpected(
                text.problem("has an empty item; write the list with no spaces, as in on=429,5xx"));
        if (const std::optional<Diagnostic> problem = readTrigger(triggers, item))
            return std::unexpected(*problem);
    }
    return triggers;
}

QString Triggers::text() const
{
    constexpr int ShortestRange = 6;
    QStringList items;
    for (const FailureKind failure : Failures) {
        if (has(failure))
            items.append(nameOf(FailureNames, failure));
    }
    for (int first = FirstStatus; first <= LastStatus; ++first) {
        int end = first;
        while (has(end) && end / 100 == first / 100)
            ++end;
        if (end - first == 100)
            items.append(u"%1xx"_s.arg(first / 100));
        else if (end - first >= ShortestRange)
            items.append(u"%1-%2"_s.arg(first).arg(end - 1));
        else if (end > first)
            items.append(QString::number(first));
        first = end - first >= ShortestRange ? end - 1 : first;
    }
    return items.isEmpty() ? u"none"_s : items.join(u',');
}

} // namespace redial
