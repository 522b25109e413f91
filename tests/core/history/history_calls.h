#pragma once

#include "core/history/history.h"
#include "tests/support/sending.h"

namespace redial::test {

/// Waits for the answer to a question that `ask` puts to a history.
template <typename Value, typename Ask>
Result<Value> answerTo(Ask ask)
{
    std::optional<Result<Value>> answer;
    const History::Ticket ticket = ask([&answer](const Result<Value> &result) { answer = result; });
    if (!eventually([&answer] { return answer.has_value(); }))
        qFatal("the history did not answer");
    return answer.value_or(std::unexpected(Diagnostic()));
}

inline Result<QList<HistoryEntry>> entriesOf(History &history, const HistorySearch &search = {})
{
    return answerTo<QList<HistoryEntry>>([&](auto answer) { return history.search(search, answer); });
}

/// "third,second,first", or what went wrong.
inline QString labelsIn(History &history, const HistorySearch &search = {})
{
    const Result<QList<HistoryEntry>> entries = entriesOf(history, search);
    if (!entries)
        return entries.error().message;
    QStringList labels;
    for (const HistoryEntry &entry : *entries)
        labels.append(entry.label);
    return labels.join(u',');
}

inline Result<StoredRun> storedRunOf(History &history, HistoryId id)
{
    return answerTo<StoredRun>([&](auto answer) { return history.load(id, answer); });
}

inline Result<StoredRun> latestRunOf(History &history)
{
    return storedRunOf(history, entriesOf(history)->value(0).id);
}

} // namespace redial::test
