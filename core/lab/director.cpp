#include "core/lab/director.h"

#include <QRandomGenerator>

namespace redial {

namespace {

bool climbs(QByteArrayView path)
{
    const QByteArray plain =
        QByteArray::fromPercentEncoding(path.toByteArray()).replace('\\', '/').replace(';', '/') + '/';
    return plain.contains("/../");
}

} // namespace

/// One request on its way to a turn.
struct Director::Scene {
    const ReceivedRequest &request;
    size_t fingerprint;
    /// Empty unless the ledger is to honour one.
    QByteArray key;
    const LabRoute &route;
    RouteState &state;
    Duration now;
    Turn turn;
    Headers limitHeaders;
    /// In the script, from 0.
    qint64 place = 0;
    bool isEffect = false;
};

void Director::setRules(const LabRules &rules)
{
    const QMutexLocker lock(&m_mutex);
    adopt(rules);
}

void Director::restart(const std::optional<LabRules> &rules)
{
    const QMutexLocker lock(&m_mutex);
    adopt(rules.value_or(m_rules));
    m_stepsPlayed = 0;
    m_log.clear();
    m_ledger = {};
    // One request of a file starts a job, and the next polls it.
    if (!m_rules.playsOnce || m_rules.upstream)
        m_jobs = {};
}

Turn Director::direct(const ReceivedRequest &request, const Arrival &arrival)
{
    const size_t fingerprint = request.fingerprint();
    const QMutexLocker lock(&m_mutex);
    const Upstream *upstream = m_rules.upstream.get();
    if (upstream && !upstream->pass.isEmpty() && request.headers.value(Detour::PassHeader) != upstream->pass)
        return {.answer = Answer::because(403, u"This lab serves only the request that started it"_s)};

    if (upstream && upstream->url.path().size() > 1 && climbs(request.path()))
        return {.answer = Answer::because(400, u"A path with .. could leave the upstream's"_s)};

    const QList<LabRoute> &routes = m_rules.routes;
    const auto route = std::find_if(routes.begin(), routes.end() - 1, [&request](const LabRoute &candidate) {
        return candidate.matches(request.method, request.path());
    });
    Scene scene{request,
                fingerprint,
                upstream || !isWrite(request.method) ? QByteArray() : request.idempotencyKey(),
                *route,
                m_states[route - routes.begin()],
                m_log.timeOf(Clock::now())};
    scene.turn.ticket = m_log.begin(request, fingerprint, arrival);
    const AnswerCause cause = decide(scene);
    for (const Header &header : scene.limitHeaders)
        scene.turn.answer.headers.appendIfAbsent(header.name, header.value);
    m_log.noteAction(scene.turn.ticket, scene.turn.action, cause, scene.isEffect);
    announce();
    return std::move(scene.turn);
}

LabSnapshot Director::takeSnapshot()
{
    const QMutexLocker lock(&m_mutex);
    m_hasAnnounced = false;
    LabSnapshot snapshot = m_log.takeSnapshot();
    snapshot.hasUpstream = m_rules.upstream != nullptr;
    snapshot.mostAttempts = m_rules.mostAttempts;
    snapshot.seed = m_seed;
    return snapshot;
}

void Director::adopt(const LabRules &rules)
{
    m_rules = rules;
    m_seed = rules.seed ? *rules.seed : QRandomGenerator::global()->generate();
    // A route has draws of its own, so that traffic on another cannot change them.
    Random seeds(m_seed);
    m_states.clear();
    for (const LabRoute &route : rules.routes)
        m_states.push_back({Random(seeds.bits()), std::optional<RateLimiter>(route.limit)});

    using Tail = RequestReader::Tail;
    const Tail withoutUpstream = rules.playsOnce ? Tail::Count : Tail::Checksum;
    m_tailWanted = rules.upstream ? Tail::Keep : withoutUpstream;
    announce();
}

void Director::announce()
{
    if (!std::exchange(m_hasAnnounced, true))
        emit logChanged();
}

AnswerCause Director::decide(Scene &scene)
{
    const LabRoute &route = scene.route;
    // Both are always drawn, so that the nth request of a route meets the same luck whatever came before.
    scene.turn.delay =
        route.leastLatency + scaled(route.mostLatency - route.leastLatency, scene.state.random.draw().unit);
    double luck = scene.state.random.draw().unit;

    if (scene.state.limiter) {
        const RateLimiter::Verdict verdict = scene.state.limiter->admit(scene.now);
        scene.limitHeaders = verdict.headers;
        if (!verdict.isAllowed) {
            scene.turn.answer = Answer::because(429, u"Over the rate limit"_s);
            return AnswerCause::RateLimit;
        }
    }
    const auto fault = std::ranges::find_if(route.randomFaults, [&luck](const RandomFault &candidate) {
        luck -= candidate.chance;
        return luck < 0;
    });
    const bool isRandom = fault != route.randomFaults.end();
    if (const std::optional<AnswerCause> refusal =
            isRandom && !fault->step.takesEffect() ? std::nullopt : refuseByKey(scene))
        return *refusal;

    qint64 &played = m_rules.playsOnce ? m_stepsPlayed : m_log.stepsPlayed(scene.turn.ticket.call);
    scene.place = isRandom ? played : played++;
    return play(scene, isRandom ? fault->step : route.script.stepFor(scene.place))
        .value_or(isRandom ? AnswerCause::RandomFault : AnswerCause::Script);
}

std::optional<AnswerCause> Director::refuseByKey(Scene &scene) const
{
    const Ledger::Entry *stored = m_ledger.find(scene.key);
    if (stored && stored->payload != scene.fingerprint) {
        scene.turn.answer = Answer::because(422, u"This Idempotency-Key was used for another request"_s);
        return AnswerCause::KeyReused;
    }
    if (stored && scene.now < stored->doneAt) {
        scene.turn.answer =
            Answer::because(409, u"The request with this Idempotency-Key is still in progress"_s);
        return AnswerCause::KeyInProgress;
    }
    return std::nullopt;
}

std::optional<AnswerCause> Director::play(Scene &scene, const FaultStep &step)
{
    Turn &turn = scene.turn;
    turn.action = step.action;
    turn.delay += step.delay;
    if (!step.takesEffect()) {
        turn.answer = answerOf(scene, step);
        return std::nullopt;
    }
    const bool hasOwnAnswer = step.body || step.echoes || step.job || step.status >= 300;
    if (m_rules.upstream && !hasOwnAnswer && !m_jobs.owns(scene.request.path())) {
        turn.upstream = m_rules.upstream;
        turn.answer.headers = headersOf(scene, step);
        return AnswerCause::Upstream;
    }
    if (const Ledger::Entry *stored = m_ledger.find(scene.key)) {
        turn.answer = stored->answer;
        turn.answer.headers.appendIfAbsent("Idempotent-Replayed", "true");
        return AnswerCause::StoredAnswer;
    }

    // The answer that is lost is the one that the script was going to give.
    const bool borrows = step.action == FaultAction::DropReply && !hasOwnAnswer && step.headers.isEmpty();
    turn.answer = answerOf(scene, borrows ? scene.route.script.successFrom(scene.place) : step);
    scene.isEffect = isWrite(scene.request.method) && !m_rules.upstream;
    if (!scene.key.isEmpty())
        m_ledger.store(scene.key, {scene.fingerprint, scene.now + turn.delay, turn.answer});
    return std::nullopt;
}

Answer Director::answerOf(const Scene &scene, const FaultStep &step)
{
    // Jobs can outlast the log, and so are not on its clock.
    const Duration due = since(Clock::time_point()) + scene.turn.delay;
    Answer answer{step.status, headersOf(scene, step)};
    if (step.body)
        answer.body = *step.body;
    else if (step.echoes)
        answer.body = echoOf(scene.request);
    else if (step.job && step.takesEffect())
        m_jobs.start(due, *step.job, answer);
    else if (step.takesEffect() && m_jobs.owns(scene.request.path()))
        m_jobs.describe(scene.request.path(), due, answer);
    else
        answer.body = describeExchange(step.status, scene.request, scene.place + 1);
    return answer;
}

Headers Director::headersOf(const Scene &scene, const FaultStep &step)
{
    if (step.headers.isEmpty())
        return {};
    return step.headersAt(
        QDateTime::currentDateTimeUtc().addMSecs(scene.turn.delay / std::chrono::milliseconds(1)));
}

} // namespace redial
