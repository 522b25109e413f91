#include "core/simulation/crowd.h"

#include "core/http/request.h"
#include "core/simulation/arrivals.h"
#include "core/simulation/model_server.h"
#include "core/simulation/prefetch.h"

#include <cmath>
#include <utility>

namespace redial {

using Stage = EventQueue::Stage;

static_assert(TimeHorizon < EventQueue::Latest);

Crowd::Crowd(const Model &model, const Policy &policy, Seed seed, Trace *trace)
    : m_model(model), m_policy(policy), m_trace(trace), m_seeds(seed),
      m_layers(static_cast<int>(model.layers)),
      // A refused write is always worth another try.
      m_replies{{.status = 200},
                {.status = 503},
                {.status = 409, .verdict = true},
                {.failure = FailureKind::Timeout},
                {.failure = FailureKind::CircuitOpen}},
      m_guards(policy.guard.isActive() ? m_layers : 0, RetryGuard(policy.guard)),
      m_server(makeServer(model, *this))
{
    // Pages that are never touched cost nothing, and growing would need the old and the new at once.
    m_calls.reserve(static_cast<std::size_t>(model.clients * model.layers));
    m_durations.reserve(static_cast<std::size_t>(model.clients));
    for (Outcome &reply : m_replies)
        reply.isMethodListed = policy.listsMethod("GET");
}

Crowd::~Crowd() = default;

RunFigures Crowd::run(const std::atomic<bool> &isCancelled)
{
    const qint64 mostAttempts =
        std::min(AttemptsHorizon, AttemptsPerClientHorizon * static_cast<qint64>(m_model.clients));
    // Few calls at a time stay in the cache.
    constexpr std::size_t FewCalls = 8192;
    const std::size_t room = mayPlayInParts(mostAttempts) ? FewCalls : MostCallsAtOnce;
    Arrivals arrivals(m_model, m_seeds.bits());
    while (!m_events.isEmpty() || arrivals.next() < Forever) {
        if (std::cmp_greater(m_attempts, mostAttempts) || isCancelled.load(std::memory_order_relaxed)
            || callsUnderWay() > MostCallsAtOnce) {
            m_figures.isCut = true;
            if (!m_events.isEmpty())
                m_figures.completion = std::max(m_figures.completion, m_events.nextTime());
            break;
        }
        if (m_events.isEmpty() || (arrivals.next() <= m_events.nextTime() && callsUnderWay() <= room)) {
            arrive(arrivals.next());
            arrivals.advance();
            continue;
        }
        const auto [now, id, stage] = m_events.pop();
        // In a large crowd, nearly every call has left the cache by its next event.
        if (!m_events.isEmpty())
            prefetch(&m_calls[m_events.nextCall()], sizeof(SimulatedCall));
        if (stage == Stage::Begin)
            begin(id, now);
        else if (stage == Stage::Conclude)
            conclude(id, now, false);
        else
            m_server->resume(id, now, stage);
    }
    sumUp();
    return m_figures;
}

/// Clients that cannot affect each other need not be played in step, unless the run could be cut halfway.
bool Crowd::mayPlayInParts(qint64 mostAttempts) const
{
    if (!m_guards.empty() || m_server->remembers() || !m_policy.attempts)
        return false;
    double eachClient = 0;
    for (int layer = 0; layer < m_layers; ++layer)
        eachClient = (eachClient + 1) * static_cast<double>(*m_policy.attempts);
    return eachClient * m_model.clients <= static_cast<double>(mostAttempts);
}

Crowd::Reply Crowd::addReply(int status, const Headers &headers)
{
    m_replies.emplace_back(Outcome::awaitedFor({}, m_policy)).readAnswer(status, headers, {}, m_policy);
    return static_cast<Reply>(m_replies.size() - 1);
}

void Crowd::schedule(CallId id, Duration time, Stage stage)
{
    if (m_calls[id].layer > 0)
        timeOutCallers(id, time);
    if (time <= TimeHorizon) {
        m_events.push({time, id, stage});
    } else {
        m_figures.isCut = true;
        m_figures.completion = TimeHorizon;
    }
}

void Crowd::answer(CallId id, Duration time, Reply reply)
{
    SimulatedCall &call = m_calls[id];
    call.reply = time < call.due ? reply : Reply::Timeout;
    schedule(id, std::min(time, call.due), Stage::Conclude);
}

void Crowd::answerAhead(CallId id, Duration time, Reply reply)
{
    if (!m_guards.empty() || time >= m_calls[id].due)
        return answer(id, time, reply);
    m_calls[id].reply = reply;
    conclude(id, time, true);
}

void Crowd::noteRequest(Duration time)
{
    ++m_figures.requests;
    if (m_trace)
        ++m_trace->binAt(time).requests;
}

void Crowd::noteQueued(Duration time, int change)
{
    if (m_trace && time <= TimeHorizon)
        m_trace->binAt(time).queued += change;
}

Crowd::CallId Crowd::addCall(Seed seed, Duration now)
{
    const SimulatedCall call{RetryMachine(m_policy), Random(seed), now};
    if (m_vacant.empty()) {
        m_calls.push_back(call);
        return static_cast<CallId>(m_calls.size() - 1);
    }
    const CallId id = m_vacant.back();
    m_vacant.pop_back();
    m_calls[id] = call;
    return id;
}

void Crowd::arrive(Duration now)
{
    // Each client has draws of its own, so that under any policy it meets the same luck.
    const CallId id = addCall(m_seeds.bits(), now);
    m_calls[id].origin = m_arrived++;
    if (m_model.kind != ModelKind::Overload)
        noteQueued(now, 1);
    begin(id, now);
}

void Crowd::begin(CallId id, Duration now)
{
    SimulatedCall &call = m_calls[id];
    call.due = saturatingAdd(now, m_policy.timeAllowedAt(now - call.start));
    ++m_attempts;
    if (!m_guards.empty() && !call.machine.mayPass(m_guards[call.layer], now))
        return answer(id, now, Reply::CircuitOpen);
    if (std::vector<Trace::Mark> *marks = marksOf(call))
        marks->push_back({now});
    if (call.layer + 1 == m_layers)
        return m_server->receive(id, now);

    call.awaiting = m_attempts;
    const auto layer = static_cast<std::uint8_t>(call.layer + 1);
    const CallId next = addCall(call.random.bits(), now);
    m_calls[next].origin = id;
    m_calls[next].awaitedAs = m_attempts;
    m_calls[next].layer = layer;
    begin(next, now);
}

void Crowd::conclude(CallId id, Duration now, bool isAhead)
{
    SimulatedCall &call = m_calls[id];
    const Outcome &outcome = m_replies[static_cast<std::size_t>(call.reply)];
    const Draw draw = call.random.draw();
    const Decision decision =
        m_guards.empty() ? call.machine.decide(now - call.start, outcome, draw)
                         : call.machine.decide(now - call.start, outcome, draw, m_guards[call.layer], now);
    if (decision.stop)
        finish(id, now, decision.stop == StopReason::Success);
    else if (isAhead && now + decision.wait <= TimeHorizon)
        begin(id, now + decision.wait);
    else
        schedule(id, now + decision.wait, Stage::Begin);
}

void Crowd::finish(CallId id, Duration now, bool succeeded)
{
    const SimulatedCall &call = m_calls[id];
    m_vacant.push_back(id);
    if (isAwaited(call)) {
        m_calls[call.origin].awaiting = 0;
        answer(call.origin, now, succeeded ? Reply::Ok : Reply::Unavailable);
    }
    if (call.layer > 0)
        return;
    m_figures.completion = std::max(m_figures.completion, now);
    if (m_model.kind != ModelKind::Overload)
        noteQueued(now, -1);
    if (!succeeded)
        return;
    m_server->noteSuccess(call.start, now);
    m_durations.push_back(now - call.start);
    if (m_trace)
        ++m_trace->binAt(now).successes;
    if (std::vector<Trace::Mark> *marks = marksOf(call))
        marks->back().succeeded = true;
}

bool Crowd::isAwaited(const SimulatedCall &call) const
{
    return call.layer > 0 && m_calls[call.origin].awaiting == call.awaitedAs;
}

/// A timeout becomes an event only once it is certain, since nearly all others would be for nothing.
void Crowd::timeOutCallers(CallId id, Duration busyUntil)
{
    while (isAwaited(m_calls[id])) {
        id = m_calls[id].origin;
        if (busyUntil >= m_calls[id].due) {
            m_calls[id].awaiting = 0;
            return answer(id, busyUntil, Reply::Timeout);
        }
    }
}

std::vector<Trace::Mark> *Crowd::marksOf(const SimulatedCall &call) const
{
    if (!m_trace || call.layer > 0)
        return nullptr;
    const auto stride = static_cast<std::uint32_t>(std::ceil(m_model.clients / Trace::MostWatched));
    if (call.origin % stride != 0)
        return nullptr;
    m_trace->watched.resize(std::max<std::size_t>(m_trace->watched.size(), call.origin / stride + 1));
    std::vector<Trace::Mark> &marks = m_trace->watched[call.origin / stride];
    return marks.size() < Trace::MostMarks ? &marks : nullptr;
}

void Crowd::sumUp()
{
    m_figures.successes = std::ssize(m_durations);
    m_figures.recovery = m_server->recovery();
    if (m_durations.empty())
        return;
    const auto place = [this](qint64 percent) {
        return m_durations.begin() + std::max<qint64>((percent * m_figures.successes + 99) / 100 - 1, 0);
    };
    std::ranges::nth_element(m_durations, place(99));
    m_figures.p99 = *place(99);
    std::nth_element(m_durations.begin(), place(50), place(99));
    m_figures.median = *place(50);
    if (!m_trace)
        return;
    std::ranges::sort(m_durations);
    for (int percent = 0; percent <= 100; ++percent)
        m_trace->percentiles.push_back(*place(percent));
    m_trace->successRate = static_cast<double>(m_figures.successes) / m_model.clients;
}

} // namespace redial
