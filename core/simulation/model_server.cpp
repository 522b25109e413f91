#include "core/simulation/model_server.h"

#include "core/lab/rate_limiter.h"

#include <cmath>
#include <numbers>
#include <queue>

namespace redial {
namespace {

using Reply = Crowd::Reply;

/// Decides as a request comes, and the answer takes the model's latency.
class PromptServer : public ModelServer
{
public:
    using ModelServer::ModelServer;

    void receive(Crowd::CallId id, Duration now) final
    {
        crowd.noteRequest(now);
        crowd.answer(id, now + m_latency, replyTo(id, now));
    }

private:
    virtual Reply replyTo(Crowd::CallId id, Duration now) = 0;

    Duration m_latency = fromSeconds(model.latency);
};

class FlakyServer : public PromptServer
{
public:
    using PromptServer::PromptServer;

    bool remembers() const override { return false; }

private:
    Reply replyTo(Crowd::CallId id, Duration /*now*/) override
    {
        return crowd.randomOf(id).draw().unit * 100 < model.failureRate ? Reply::Unavailable : Reply::Ok;
    }
};

class RecoveringServer : public PromptServer
{
public:
    using PromptServer::PromptServer;

    void noteSuccess(Duration start, Duration now) override
    {
        m_recovery = std::max(m_recovery.value_or(Duration()), start < m_back ? now - m_back : Duration());
    }

    std::optional<Duration> recovery() const override { return model.trouble() ? m_recovery : std::nullopt; }

private:
    Reply replyTo(Crowd::CallId /*id*/, Duration now) override
    {
        return now >= m_back && m_limiter.take(now).isAllowed ? Reply::Ok : Reply::Unavailable;
    }

    Duration m_back = fromSeconds(model.outage);
    std::optional<Duration> m_recovery;
    /// It takes a tenth of a second's requests at once.
    RateLimiter m_limiter{
        {.quota = std::llround(model.capacity), .burst = std::llround(std::ceil(model.capacity / 10))}};
};

class LimitingServer : public PromptServer
{
public:
    LimitingServer(const Model &model, Crowd &crowd) : PromptServer(model, crowd)
    {
        for (int seconds = 1; seconds < model.window + 1; ++seconds)
            m_refusals.push_back(crowd.addReply(429, {{"Retry-After", QByteArray::number(seconds)}}));
    }

private:
    Reply replyTo(Crowd::CallId /*id*/, Duration now) override
    {
        const RateLimiter::Standing standing = m_limiter.take(now);
        return standing.isAllowed
                   ? Reply::Ok
                   : m_refusals[std::chrono::ceil<std::chrono::seconds>(standing.reset).count() - 1];
    }

    RateLimiter m_limiter{{RateLimit::Kind::FixedWindow, std::llround(model.capacity * model.window),
                           fromSeconds(model.window)}};
    std::vector<Reply> m_refusals;
};

/// First come, first served, and nothing is ever dropped: so a request's end is known as it comes.
class QueueingServer : public ModelServer
{
public:
    using ModelServer::ModelServer;

    void receive(Crowd::CallId id, Duration now) override
    {
        crowd.noteRequest(now);
        const Duration work = fromSeconds(-model.service * std::log(1 - crowd.randomOf(id).draw().unit));
        while (!m_waiting.empty() && m_waiting.front() <= now)
            m_waiting.pop();
        const Duration start = std::max(now, m_freeAt.top());
        if (start == now) {
            if (!m_drained && now >= m_calm && now <= m_lastArrival)
                m_drained = now - m_calm;
        } else if (static_cast<double>(m_waiting.size()) >= model.queue) {
            return crowd.answer(id, now, Reply::Unavailable);
        } else {
            m_waiting.push(start);
            crowd.noteQueued(now, 1);
            crowd.noteQueued(start, -1);
        }
        m_freeAt.pop();
        m_freeAt.push(saturatingAdd(start, work));
        crowd.answer(id, start + work, Reply::Ok);
    }

    std::optional<Duration> recovery() const override
    {
        // No request may have come to find the free worker.
        const Duration freeAt = std::max(m_freeAt.top(), m_calm);
        return m_drained || freeAt > m_lastArrival ? m_drained : freeAt - m_calm;
    }

private:
    std::priority_queue<Duration, std::vector<Duration>, std::greater<>> m_freeAt{
        {}, std::vector<Duration>(static_cast<std::size_t>(model.workers))};
    /// When each that waits will be started.
    std::queue<Duration> m_waiting;
    Duration m_calm = model.trouble() ? fromSeconds(model.trouble()->second) : Forever;
    Duration m_lastArrival = fromSeconds(model.spread);
    std::optional<Duration> m_drained;
};

constexpr unsigned NormalBits = 12;

/// Equally likely values of the standard normal distribution, so that a draw is one look-up.
const std::array<float, 1U << NormalBits> &normalQuantiles()
{
    static const auto table = [] {
        std::array<float, 1U << NormalBits> values{};
        const std::size_t half = values.size() / 2;
        double x = 0;
        for (std::size_t place = 0; place < half; ++place) {
            const double tail = 0.5 - (static_cast<double>(place) + 0.5) / static_cast<double>(values.size());
            // Newton's method, from the one before.
            for (int step = 0; step < 5; ++step)
                x += (std::erfc(x / std::numbers::sqrt2) / 2 - tail) * std::sqrt(2 * std::numbers::pi)
                     * std::exp(x * x / 2);
            values[half + place] = static_cast<float>(x);
            values[half - 1 - place] = static_cast<float>(-x);
        }
        return values;
    }();
    return table;
}

/// One record with a version, read and then written over four one-way trips.
class VersionedServer : public ModelServer
{
public:
    using ModelServer::ModelServer;

    void receive(Crowd::CallId id, Duration now) override
    {
        const std::uint64_t bits = crowd.randomOf(id).bits();
        const auto trip = [this, bits](unsigned place) {
            const float deviation = m_normal[(bits >> (place * NormalBits)) % m_normal.size()];
            return Duration(static_cast<qint64>(m_trip + m_trip / 5 * deviation));
        };
        const Duration readAt = now + trip(0);
        Update &update = m_updates[id];
        update.writeAt = readAt + trip(1) + trip(2);
        update.heardAt = update.writeAt + trip(3);
        if (update.heardAt >= crowd.dueOf(id))
            crowd.answer(id, update.heardAt, Reply::Timeout);
        else
            crowd.schedule(id, readAt, EventQueue::Stage::Read);
    }

    void resume(Crowd::CallId id, Duration now, EventQueue::Stage stage) override
    {
        Update &update = m_updates[id];
        if (stage == EventQueue::Stage::Read) {
            update.version = m_version;
            return crowd.schedule(id, update.writeAt, EventQueue::Stage::Write);
        }
        crowd.noteRequest(now);
        const bool isCurrent = update.version == m_version;
        m_version += isCurrent;
        crowd.answerAhead(id, update.heardAt, isCurrent ? Reply::Ok : Reply::Conflict);
    }

private:
    struct Update {
        Duration writeAt{};
        Duration heardAt{};
        qint64 version = 0;
    };

    const std::array<float, 1U << NormalBits> &m_normal = normalQuantiles();
    /// In microseconds.
    double m_trip = model.latency * 1e6;
    std::vector<Update> m_updates = std::vector<Update>(static_cast<std::size_t>(model.clients));
    qint64 m_version = 0;
};

} // namespace

std::unique_ptr<ModelServer> makeServer(const Model &model, Crowd &crowd)
{
    switch (model.kind) {
    case ModelKind::Outage: return std::make_unique<RecoveringServer>(model, crowd);
    case ModelKind::Overload: return std::make_unique<QueueingServer>(model, crowd);
    case ModelKind::RateLimit: return std::make_unique<LimitingServer>(model, crowd);
    case ModelKind::Contention: return std::make_unique<VersionedServer>(model, crowd);
    case ModelKind::Flaky:
    case ModelKind::Layers: break;
    }
    return std::make_unique<FlakyServer>(model, crowd);
}

} // namespace redial
