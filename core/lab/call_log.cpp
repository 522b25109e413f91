#include "core/lab/call_log.h"

namespace redial {
namespace {

constexpr qsizetype MostHeadKept = 4096;
/// Requests this close together may be those of callers that started together.
constexpr Duration Together = std::chrono::milliseconds(50);

size_t hashOrZero(const QByteArray &bytes)
{
    return bytes.isEmpty() ? 0 : qHash(bytes) | 1U;
}

size_t credentialsOf(const Headers &headers)
{
    size_t hash = 0;
    for (const Header &header : headers) {
        if (isCredentialHeader(header.name))
            hash ^= hashOrZero(header.value);
    }
    return hash;
}

Headers keptHeaders(Headers headers)
{
    const auto isOver = [size = qsizetype()](const Header &header) mutable {
        // Each field also costs its two allocations.
        size += header.name.size() + header.value.size() + 64;
        return size > MostHeadKept;
    };
    const auto cut = std::ranges::find_if(headers, isOver);
    if (cut == headers.end())
        return headers;
    Headers kept;
    std::for_each(headers.begin(), cut,
                  [&kept](const Header &header) { kept.append(header.name, header.value); });
    return kept;
}

} // namespace

Ticket CallLog::begin(const ReceivedRequest &request, size_t fingerprint, const Arrival &arrival)
{
    trim();
    const size_t signature =
        qHashMulti(0, fingerprint, arrival.peer, request.headers.value("Lab-Caller").value_or(QByteArray()));
    const size_t key = hashOrZero(request.idempotencyKey());
    const bool hasOldKey = returnsWithOldKey(signature, key);
    const bool hasCompany = hasBackedOffUnseen(signature, arrival) || hasOldKey;
    Entry *const found = hasOldKey ? nullptr : findOpen(signature, key, arrival);
    Entry &entry = found ? *found : open(request, signature);
    if (found)
        m_waiting.erase(waiterOf(entry));
    // Its first attempt went to another's call.
    entry.stepsPlayed += hasOldKey ? 1 : 0;
    const Entry *before = find(arrival.previous.call);
    const bool followsOwnFailure = before && before->signature == signature
                                   && arrival.previous.attempt < before->call.attempts.size()
                                   && !before->call.attempts[arrival.previous.attempt].succeeded();
    if (key != 0 && (key == entry.lastKey || hasOldKey)) {
        stopCounting(entry);
        entry.keepsItsKey = true;
    }
    if (entry.lastKey != 0 && entry.lastKey != key)
        m_oldKeys.insert({signature, entry.lastKey}, entry.call.id);
    changeKey(entry, key);
    ++entry.inFlight;

    Call &call = entry.call;
    call.isMixed |= hasCompany;
    call.latest = std::max(timeOf(arrival.time), call.latest);
    const bool followsOutage = std::exchange(entry.outagesSeen, m_outages) != m_outages && found;
    if (call.attempts.size() < Call::MostKept) {
        call.attempts.append({.start = call.latest,
                              .isOnKeptConnection = arrival.previous.call != CallId::None,
                              .followsOwnFailure = followsOwnFailure,
                              .followsOutage = followsOutage,
                              .key = key,
                              .credentials = credentialsOf(request.headers)});
        ++m_keptAttempts;
    }
    ++m_totals.attempts;
    return {call.id, call.attemptCount++};
}

void CallLog::noteAction(const Ticket &ticket, FaultAction action, AnswerCause cause, bool isEffect)
{
    Entry *entry = find(ticket.call);
    if (!entry)
        return;
    entry->call.effects += isEffect ? 1 : 0;
    m_totals.effects += isEffect ? 1 : 0;
    if (LabAttempt *attempt = attemptOf(*entry, ticket)) {
        attempt->action = action;
        attempt->cause = cause;
        attempt->isEffect = isEffect;
    }
}

void CallLog::noteForwarded(const Ticket &ticket)
{
    Entry *entry = find(ticket.call);
    if (!entry)
        return;
    if (isWrite(entry->call.method)) {
        ++entry->call.forwardedWrites;
        ++m_totals.forwardedWrites;
    }
    if (LabAttempt *attempt = attemptOf(*entry, ticket))
        attempt->wasForwarded = true;
}

void CallLog::end(const Ticket &ticket, const Ending &ending, Clock::time_point time)
{
    Entry *entry = find(ticket.call);
    if (!entry)
        return;
    const Duration now = timeOf(time);
    LabAttempt unkept;
    LabAttempt *const kept = attemptOf(*entry, ticket);
    LabAttempt &attempt = kept ? *kept : unkept;
    attempt.end = now;
    attempt.status = ending.status;
    attempt.failure = ending.failure;
    attempt.hint = ending.hint;
    if (ending.upstreamFailed)
        attempt.cause = AnswerCause::UpstreamFailed;

    --entry->inFlight;
    if (attempt.succeeded()) {
        entry->call.hasSucceeded = true;
        close(*entry);
    } else if (entry->isOpen && entry->inFlight == 0) {
        // A client that left did so before the lab heard of it.
        entry->waitingSince = ending.failure == FailureKind::Timeout ? entry->call.latest : now;
        entry->openUntil = saturatingAdd(now + LongestWait, ending.hint.wait);
        if (!entry->keepsItsKey)
            m_waiting.insert(waiterOf(*entry));
    }
    if (attempt.succeeded() && entry->call.attemptCount == 1) {
        if (std::ssize(m_plain) == MostPlainCalls)
            m_plain.pop_front();
        m_plain.push_back(std::move(entry->call));
        m_entries.erase(ticket.call);
        --m_keptAttempts;
    }
}

void CallLog::clear()
{
    const qint64 lastId = m_lastId;
    *this = {};
    m_lastId = lastId;
}

LabSnapshot CallLog::takeSnapshot()
{
    LabSnapshot snapshot{.retired = std::exchange(m_retired, {}), .totals = m_totals, .origin = m_origin};
    m_retiredAttempts = 0;
    snapshot.calls.reserve(std::ssize(m_entries) + std::ssize(m_plain));
    for (const auto &[id, entry] : m_entries)
        snapshot.calls.append(entry.call);
    std::ranges::copy(m_plain, std::back_inserter(snapshot.calls));
    return snapshot;
}

LabAttempt *CallLog::attemptOf(Entry &entry, const Ticket &ticket)
{
    ++entry.call.revision;
    return ticket.attempt < entry.call.attempts.size() ? &entry.call.attempts[ticket.attempt] : nullptr;
}

CallLog::Entry *CallLog::find(CallId call)
{
    const auto found = m_entries.find(call);
    return found == m_entries.end() ? nullptr : &found->second;
}

CallLog::Entry *CallLog::findOpen(size_t signature, size_t key, const Arrival &arrival)
{
    const auto stillOpen = [&](Entry *entry) {
        if (entry && entry->inFlight == 0 && timeOf(arrival.time) > entry->openUntil)
            close(*entry);
        return entry && entry->isOpen && entry->signature == signature;
    };
    if (Entry *keyed = key == 0 ? nullptr : find(m_byKey.value({signature, key})); stillOpen(keyed))
        return keyed;
    if (!m_openCounts.contains(signature))
        return nullptr;
    if (Entry *last = find(arrival.previous.call);
        stillOpen(last) && last->inFlight == 0 && !last->keepsItsKey)
        return last;
    while (true) {
        const auto longest = m_waiting.lower_bound({signature, Duration::min(), CallId::None});
        if (longest == m_waiting.end() || std::get<size_t>(*longest) != signature)
            return nullptr;
        const Duration since = std::get<Duration>(*longest);
        if (arrival.connected && timeOf(*arrival.connected) < since
            && timeOf(arrival.time) < since + Together)
            return nullptr;
        if (Entry *entry = find(std::get<CallId>(*longest)); stillOpen(entry)) {
            entry->call.isMixed |= m_openCounts.value(signature) > 1;
            return entry;
        }
    }
}

bool CallLog::hasBackedOffUnseen(size_t signature, const Arrival &arrival)
{
    // What was taken for this connection's instant retry came while it was backing off.
    Entry *entry = find(arrival.previous.call);
    if (!entry || entry->signature != signature
        || arrival.previous.attempt + 1 >= entry->call.attempts.size())
        return false;
    const LabAttempt &own = entry->call.attempts.at(arrival.previous.attempt);
    const Duration limit = own.end.value_or(Forever) + Together;
    if (own.succeeded() || entry->call.attempts.at(arrival.previous.attempt + 1).start >= limit
        || timeOf(arrival.time) < limit)
        return false;
    markMixed(*entry);
    return true;
}

bool CallLog::returnsWithOldKey(size_t signature, size_t key)
{
    // A client that changes its key never goes back to an old one, so there were two clients.
    const CallId call = key == 0 ? CallId::None : m_oldKeys.take({signature, key});
    if (Entry *entry = find(call))
        markMixed(*entry);
    return call != CallId::None;
}

void CallLog::markMixed(Entry &entry)
{
    entry.call.isMixed = true;
    ++entry.call.revision;
}

void CallLog::stopCounting(const Entry &entry)
{
    if (!entry.keepsItsKey && --m_openCounts[entry.signature] == 0)
        m_openCounts.remove(entry.signature);
}

CallLog::Entry &CallLog::open(const ReceivedRequest &request, size_t signature)
{
    const auto id = static_cast<CallId>(++m_lastId);
    ++m_totals.calls;
    ++m_openCounts[signature];
    Call call{id, request.method.left(64), request.target.left(MostHeadKept), keptHeaders(request.headers)};
    return m_entries.emplace_hint(m_entries.end(), id, Entry{std::move(call), signature})->second;
}

void CallLog::changeKey(Entry &entry, size_t key)
{
    if (key == entry.lastKey)
        return;
    m_byKey.remove({entry.signature, std::exchange(entry.lastKey, key)});
    if (key != 0)
        m_byKey.insert({entry.signature, key}, entry.call.id);
}

void CallLog::close(Entry &entry)
{
    if (!std::exchange(entry.isOpen, false))
        return;
    m_waiting.erase(waiterOf(entry));
    changeKey(entry, 0);
    stopCounting(entry);
}

void CallLog::trim()
{
    if (m_oldKeys.size() > MostOtherCalls)
        m_oldKeys.clear();
    while (std::ssize(m_entries) >= MostOtherCalls || m_keptAttempts >= MostAttempts) {
        Entry &oldest = m_entries.begin()->second;
        close(oldest);
        const qsizetype attempts = oldest.call.attempts.size();
        m_keptAttempts -= attempts;
        if (attempts > 1 && m_retired.size() < MostOtherCalls && m_retiredAttempts < MostAttempts) {
            m_retiredAttempts += attempts;
            m_retired.append(std::move(oldest.call));
        }
        m_entries.erase(m_entries.begin());
    }
}

} // namespace redial
