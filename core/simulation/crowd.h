#pragma once

#include "core/retry/machine.h"
#include "core/simulation/event_queue.h"
#include "core/simulation/model.h"
#include "core/simulation/trace.h"

#include <atomic>
#include <memory>

namespace redial {

class ModelServer;

/// A run stops at this virtual time, or after this many attempts for each client or in all.
inline constexpr Duration TimeHorizon = std::chrono::hours(24);
inline constexpr qint64 AttemptsPerClientHorizon = 10'000;
inline constexpr qint64 AttemptsHorizon = 100'000'000;
/// Or with this many calls under way, which only layers can reach.
inline constexpr std::size_t MostCallsAtOnce = 12'000'000;

/// The figures of one run.
struct RunFigures {
    /// Those that reached the server; in contention, the writes.
    qint64 requests = 0;
    qint64 successes = 0;
    /// When the last client was done.
    Duration completion{};
    /// Of the calls that succeeded.
    std::optional<Duration> median;
    std::optional<Duration> p99;
    /// From the end of the model's trouble. Empty if it has none, or never got over it.
    std::optional<Duration> recovery;
    bool isCut = false;
};

/// One run of a model: clients that each have a RetryMachine, on a virtual clock.
class Crowd
{
public:
    using CallId = std::uint32_t;
    /// An outcome that attempts can have. A server may add more.
    enum class Reply : std::uint8_t { Ok, Unavailable, Conflict, Timeout, CircuitOpen };

    /// All must outlive it. The trace may be null.
    Crowd(const Model &model, const Policy &policy, Seed seed, Trace *trace);
    ~Crowd();
    Q_DISABLE_COPY_MOVE(Crowd)

    RunFigures run(const std::atomic<bool> &isCancelled);

    // For the server.
    Random &randomOf(CallId id) { return m_calls[id].random; }
    /// When the client stops waiting for the attempt.
    Duration dueOf(CallId id) const { return m_calls[id].due; }
    Reply addReply(int status, const Headers &headers);
    void schedule(CallId id, Duration time, EventQueue::Stage stage);
    /// The reply reaches the client at that time, unless it has timed out by then.
    void answer(CallId id, Duration time, Reply reply);
    /// The same, worked out ahead of its time to spare two events, if no other call can tell. The server's
    /// receive() is then also called ahead of its time.
    void answerAhead(CallId id, Duration time, Reply reply);
    void noteRequest(Duration time);
    void noteQueued(Duration time, int change);

private:
    struct SimulatedCall {
        RetryMachine machine;
        Random random;
        Duration start{};
        Duration due{};
        /// For a client, its place among them. For a service's own call, the call that it serves.
        std::uint32_t origin = 0;
        /// The attempt of its own that awaits the next layer, and its caller's that awaits it. 0: none.
        std::uint32_t awaiting = 0;
        std::uint32_t awaitedAs = 0;
        std::uint8_t layer = 0;
        Reply reply = Reply::Ok;
    };

    std::size_t callsUnderWay() const { return m_calls.size() - m_vacant.size(); }
    bool mayPlayInParts(qint64 mostAttempts) const;
    CallId addCall(Seed seed, Duration now);
    void arrive(Duration now);
    void begin(CallId id, Duration now);
    void conclude(CallId id, Duration now, bool isAhead);
    void finish(CallId id, Duration now, bool succeeded);
    bool isAwaited(const SimulatedCall &call) const;
    void timeOutCallers(CallId id, Duration busyUntil);
    std::vector<Trace::Mark> *marksOf(const SimulatedCall &call) const;
    void sumUp();

    const Model &m_model;
    const Policy &m_policy;
    Trace *m_trace;
    Random m_seeds;
    int m_layers;

    std::vector<Outcome> m_replies;
    /// One for each layer, if the policy has a budget or a breaker.
    std::vector<RetryGuard> m_guards;
    std::unique_ptr<ModelServer> m_server;
    std::vector<SimulatedCall> m_calls;
    std::vector<CallId> m_vacant;
    EventQueue m_events;

    std::uint32_t m_arrived = 0;
    std::uint32_t m_attempts = 0;
    std::vector<Duration> m_durations;
    RunFigures m_figures;
};

} // namespace redial
