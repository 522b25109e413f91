#pragma once

// A request is a retry of an open call that has the same method, target, body, address and Lab-Caller header.
// Where several are open, it is of the first of these:
//
//   1. the call whose last attempt had its Idempotency-Key, even if that attempt is still in flight
//   2. the call that last used its connection
//   3. the call that has waited longest, which is then marked as mixed
//
// A call that has used one key twice is reached by that key alone.
// A request starts a new call if all are in flight, or if it is the first request on a connection that was
// opened before they had their answers. A call is open until it succeeds, or has waited too long.

#include "core/lab/call.h"
#include "core/lab/request_reader.h"

#include <QHash>

#include <deque>
#include <map>
#include <set>

namespace redial {

/// Names an attempt in the log.
struct Ticket {
    CallId call = CallId::None;
    qint64 attempt = 0;
};

struct Arrival {
    Clock::time_point time;
    /// A hash of the client's address.
    size_t peer = 0;
    /// For a connection's first request: when the connection was opened.
    std::optional<Clock::time_point> connected;
    /// For any other: the one before it.
    Ticket previous;
};

/// What the client was given.
struct Ending {
    int status = 0;
    FailureKind failure = FailureKind::None;
    ServerHint hint;
    bool upstreamFailed = false;
};

/// Groups requests into calls, and keeps a bounded record of them.
class CallLog
{
public:
    /// Calls that succeeded at once are counted apart, so that a flood of them pushes out no other.
    static constexpr qsizetype MostPlainCalls = 5'000;
    static constexpr qsizetype MostOtherCalls = 10'000;
    static constexpr qsizetype MostAttempts = 250'000;
    /// Beyond any wait that the lab asked for.
    static constexpr Duration LongestWait = std::chrono::minutes(5);

    Duration timeOf(Clock::time_point time) const
    {
        return std::chrono::duration_cast<Duration>(time - m_origin);
    }

    Ticket begin(const ReceivedRequest &request, size_t fingerprint, const Arrival &arrival);
    /// How far a call that has just had an attempt begun is into its script.
    qint64 &stepsPlayed(CallId call) { return find(call)->stepsPlayed; }
    void noteAction(const Ticket &ticket, FaultAction action, AnswerCause cause, bool isEffect);
    void noteForwarded(const Ticket &ticket);
    void end(const Ticket &ticket, const Ending &ending, Clock::time_point time);
    void noteRejection() { ++m_totals.rejected; }
    void noteOutage() { ++m_outages; }

    /// Starts afresh. Earlier tickets then name nothing.
    void clear();
    LabSnapshot takeSnapshot();

private:
    struct Entry {
        Call call;
        size_t signature = 0;
        size_t lastKey = 0;
        qint64 stepsPlayed = 0;
        qint64 outagesSeen = 0;
        int inFlight = 0;
        bool isOpen = true;
        bool keepsItsKey = false;
        Duration waitingSince{};
        Duration openUntil{};
    };
    using Waiter = std::tuple<size_t, Duration, CallId>;

    static Waiter waiterOf(const Entry &entry)
    {
        return {entry.signature, entry.waitingSince, entry.call.id};
    }
    static LabAttempt *attemptOf(Entry &entry, const Ticket &ticket);

    Entry *find(CallId call);
    Entry *findOpen(size_t signature, size_t key, const Arrival &arrival);
    bool hasBackedOffUnseen(size_t signature, const Arrival &arrival);
    bool returnsWithOldKey(size_t signature, size_t key);
    static void markMixed(Entry &entry);
    void stopCounting(const Entry &entry);
    Entry &open(const ReceivedRequest &request, size_t signature);
    void changeKey(Entry &entry, size_t key);
    void close(Entry &entry);
    void trim();

    Clock::time_point m_origin = Clock::now();
    qint64 m_lastId = 0;
    LabTotals m_totals;
    qint64 m_outages = 0;

    std::map<CallId, Entry> m_entries;
    std::deque<Call> m_plain;
    QList<Call> m_retired;
    qsizetype m_keptAttempts = 0;
    qsizetype m_retiredAttempts = 0;

    /// The next three hold open calls alone.
    std::set<Waiter> m_waiting;
    QHash<std::pair<size_t, size_t>, CallId> m_byKey;
    /// Of those that a request with no key could join.
    QHash<size_t, int> m_openCounts;
    /// The keys that calls had before their latest.
    QHash<std::pair<size_t, size_t>, CallId> m_oldKeys;
};

} // namespace redial
