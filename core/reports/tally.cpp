#include "core/reports/tally.h"

namespace redial {

void Tally::count(const BatchResult &result)
{
    const qint64 made = result.record ? result.record->attemptCount() : 0;
    attempts += made;
    switch (result.state) {
    case BatchResult::State::Succeeded:
        ++succeeded;
        recovered += made > 1 ? 1 : 0;
        break;
    case BatchResult::State::Failed: ++failed; break;
    case BatchResult::State::NotSent: ++notSent; break;
    case BatchResult::State::Skipped: ++skipped; break;
    case BatchResult::State::Cancelled: ++cancelled; break;
    case BatchResult::State::Pending:
    case BatchResult::State::Running: break;
    }
}

QString Tally::describe() const
{
    QStringList parts;
    const auto add = [&parts](qint64 number, const QString &words) {
        if (number > 0)
            parts.append(groupedNumber(number) + u' ' + words);
    };
    add(succeeded,
        recovered > 0 ? u"succeeded (%1 after retries)"_s.arg(groupedNumber(recovered)) : u"succeeded"_s);
    add(failed, "failed");
    add(notSent, "not sent");
    add(skipped, "skipped");
    add(cancelled, "cancelled");
    return parts.join(u", ");
}

} // namespace redial
