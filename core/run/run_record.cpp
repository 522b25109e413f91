#include "core/run/run_record.h"

namespace redial {
namespace {

qint64 bytesHeld(const Attempt &attempt)
{
    qint64 bytes = 0;
    for (const Hop &hop : attempt.details ? attempt.details->hops : QList<Hop>()) {
        if (!hop.response)
            continue;
        bytes += hop.response->body->size();
        for (const Header &header : hop.response->headers)
            bytes += header.name.size() + header.value.size();
    }
    return bytes;
}

} // namespace

const Attempt *RunRecord::find(qint64 number) const
{
    return number > omittedCount() && number <= attemptCount() ? &m_attempts[number - omittedCount() - 1]
                                                               : nullptr;
}

std::optional<Duration> RunRecord::waitedAfter(const Attempt &attempt) const
{
    if (const Attempt *next = find(attempt.number + 1))
        return next->start - attempt.end;
    return m_stop && attempt.wait() ? std::optional(m_totalTime - attempt.end) : std::nullopt;
}

const Response *RunRecord::response() const
{
    const Hop *hop = m_attempts.empty() ? nullptr : m_attempts.back().hop();
    return hop && hop->response && !hop->failure && m_attempts.back().decision ? &*hop->response : nullptr;
}

void RunRecord::update(const Attempt &attempt)
{
    if (attempt.number == attemptCount()) {
        m_attempts.back() = attempt;
        return;
    }
    if (!m_attempts.empty())
        retire(m_attempts.back());
    m_attempts.push_back(attempt);
    m_stop.reset();
    while (std::ssize(m_detailSizes) >= MostDetailed || m_detailBytes > MostDetailBytes)
        dropOldestDetails();
    if (std::ssize(m_attempts) > MostAttempts)
        m_attempts.pop_front();
}

void RunRecord::finish(StopReason stop, Duration totalTime)
{
    m_stop = stop;
    m_totalTime = totalTime;
}

void RunRecord::retire(const Attempt &attempt)
{
    m_detailSizes.push_back(bytesHeld(attempt));
    m_detailBytes += m_detailSizes.back();
}

void RunRecord::dropOldestDetails()
{
    m_attempts[m_attempts.size() - 1 - m_detailSizes.size()].details.reset();
    m_detailBytes -= m_detailSizes.front();
    m_detailSizes.pop_front();
}

} // namespace redial
