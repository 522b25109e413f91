#include "core/reports/batch_report.h"

namespace redial {
namespace {

RunRecord withoutBodies(const RunRecord &record)
{
    static const auto nothing = std::make_shared<const BodyStore>();
    RunRecord copy(record.policy(), record.seed());
    for (Attempt attempt : record.attempts()) {
        if (attempt.details) {
            auto details = std::make_shared<AttemptDetails>(*attempt.details);
            for (Hop &hop : details->hops) {
                hop.request.body = {};
                if (hop.response)
                    hop.response->body = nothing;
            }
            attempt.details = std::move(details);
        }
        copy.update(attempt);
    }
    copy.finish(record.stop().value_or(StopReason::Cancelled), record.totalTime());
    return copy;
}

Duration endOf(const BatchResult &result)
{
    return result.start + (result.record ? result.record->totalTime() : Duration::zero());
}

} // namespace

void BatchReport::add(qsizetype place, const BatchResult &result)
{
    m_tally.count(result);
    m_duration = std::max(m_duration, endOf(result));
    m_entries.resize(std::max(size(), place + 1));
    Entry &entry = m_entries[place];
    entry.result = result;
    m_secrets.add(std::exchange(entry.result.secrets, {}));
    if (!result.record)
        return;

    m_secrets.add(secretsIn(*result.record));
    entry.result.record = std::make_shared<const RunRecord>(withoutBodies(*result.record));
    const Response *response = result.record->response();
    if (response && (m_bodies == Bodies::All || result.state == BatchResult::State::Failed))
        entry.body = m_spool.put(*response->body);
}

RequestReport BatchReport::request(qsizetype place) const
{
    BatchResult result = m_entries[place].result;
    result.secrets = m_secrets;
    return RequestReport::of(result, m_heading.base);
}

std::shared_ptr<const BodyStore> BatchReport::body(qsizetype place) const
{
    const Entry &entry = m_entries[place];
    const std::shared_ptr<const BodyStore> body = entry.body ? m_spool.get(*entry.body) : nullptr;
    if (!body || m_secrets.isEmpty())
        return body;
    auto masked = std::make_shared<BodyStore>();
    SecretFilter filter(m_secrets);
    const bool copied =
        body->forEachChunk([&](const QByteArray &chunk) { return !masked->append(filter.feed(chunk)); });
    return copied && !masked->append(filter.finish()) ? masked : nullptr;
}

QList<BatchReport::FileRange> BatchReport::files() const
{
    QList<FileRange> ranges;
    for (qsizetype place = 0; place < size(); ++place) {
        const BatchResult &result = m_entries[place].result;
        const QString &path = result.item.source->path;
        if (place == 0 || path != m_entries[place - 1].result.item.source->path)
            ranges.append({.first = place, .file = shownPath(path, m_heading.base), .start = result.start});
        FileRange &range = ranges.last();
        range.end = place + 1;
        range.tally.count(result);
        range.duration = std::max(range.duration, endOf(result) - range.start);
    }
    return ranges;
}

} // namespace redial
