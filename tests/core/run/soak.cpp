#include "tests/core/run/soak.h"

#include "tests/support/sending.h"

#include <QTest>
#include <QTimer>

namespace redial::test {

Soak::Soak(Seed seed) : m_random(seed)
{
    for (RawServer *server : {&m_plain, &m_secure})
        server->setResponder([this](const ReceivedRequest &request) { return answer(request); });
}

QString Soak::run(int runs)
{
    constexpr int AtOnce = 24;
    m_unstarted = runs;
    while (m_unstarted > 0 && m_running < AtOnce)
        start(m_nextId++);
    if (!QTest::qWaitFor([this] { return m_running == 0; }, 200'000))
        return u"a run never ended"_s;
    // What a cancelled run sent may still be on its way.
    QTest::qWait(50);
    for (const Trial &trial : std::exchange(m_trials, {})) {
        received += trial.played.size();
        sent += trial.sent;
        if (const QString broken = judge(trial); !broken.isEmpty())
            return u"%1: %2 under %3 arrived %4 times, and shows as sent %5 times"_s
                .arg(broken, trial.method, trial.policy)
                .arg(trial.played.size())
                .arg(trial.sent);
    }
    return {};
}

void Soak::start(qint64 id)
{
    --m_unstarted;
    ++m_running;
    Trial &trial = m_trials[id];
    trial.method = oneOf({"GET", "PUT", "DELETE", "POST", "POST", "PATCH"});
    trial.policy =
        QStringList{oneOf({"fixed delay=0", "linear delay=0 step=1ms",
                           "exponential delay=500ms max-delay=2ms", "scheduled every=1ms for=20ms"}),
                    u"attempts=%1"_s.arg(1 + below(5)),
                    oneOf({"jitter=none", "jitter=full", "jitter=decorrelated"}),
                    oneOf({"timeout=30ms", "timeout=30ms", "timeout=3ms", "deadline=40ms"}),
                    oneOf({"", "", "unsafe=never", "unsafe=always", "idempotency-key=auto"}),
                    oneOf({"", "", "on=5xx,4xx,reset", "retry-after=replace"})}
            .join(u' ');
    for (qsizetype steps = 1 + below(5); steps > 0; --steps)
        trial.script.append(static_cast<Step>(below(static_cast<int>(Step::Hang) + 1)));

    const RawServer &server = below(3) == 0 ? m_secure : m_plain;
    Run *run = startRun(m_client, requestTo(server.url(u"/%1"_s.arg(id)), trial.method), trial.policy,
                        {.seed = m_random.bits()});
    if (below(5) == 0)
        QTimer::singleShot(std::chrono::milliseconds(below(20)), run, &Run::cancel);
    connect(run, &Run::finished, this, [this, id, run](const RunRecord &record) {
        for (const Attempt &attempt : record.attempts()) {
            const Outcome &outcome = attempt.outcome;
            const bool wasCut =
                outcome.failure == FailureKind::Timeout || outcome.failure == FailureKind::Cancelled;
            m_trials[id].sent += outcome.sent ? 1 : 0;
            m_trials[id].surelyArrived += outcome.sent && !wasCut ? 1 : 0;
        }
        cancelled += record.stop() == StopReason::Cancelled ? 1 : 0;
        run->deleteLater();
        --m_running;
        if (m_unstarted > 0)
            start(m_nextId++);
    });
}

RawReply Soak::answer(const ReceivedRequest &request)
{
    const auto trial = m_trials.find(request.target.sliced(1).toLongLong());
    // Its round is over, and it was counted as one that may have arrived.
    if (trial == m_trials.end())
        return {};
    trial->keys.insert(request.idempotencyKey());
    switch (
        trial->played.emplace_back(trial->script[std::min(trial->played.size(), trial->script.size() - 1)])) {
    case Step::Ok: return RawReply::whole(200);
    case Step::Unavailable: return RawReply::whole(503);
    case Step::Hinted: return RawReply::whole(503, "Retry-After: 0\r\n");
    case Step::Throttled: return RawReply::whole(429);
    case Step::Broken: return RawReply::whole(500);
    case Step::Missing: return RawReply::whole(404);
    case Step::Reset: return {{}, RawReply::Then::Reset};
    case Step::Close: return {{}, RawReply::Then::Close};
    case Step::Truncate: return {RawReply::whole(200).bytes.chopped(1), RawReply::Then::Close};
    case Step::Hang: break;
    }
    return {};
}

QString Soak::judge(const Trial &trial)
{
    if (trial.played.size() > trial.sent || trial.played.size() < trial.surelyArrived)
        return u"the timeline differs from the server"_s;
    if (trial.keys.size() > 1)
        return u"the key changed"_s;
    const bool mayRepeat = isIdempotent(trial.method.toLatin1()) || trial.policy.contains(u"always")
                           || trial.policy.contains(u"idempotency-key");
    const auto wasTurnedAway = [&trial](Step step) {
        return (step == Step::Throttled || step == Step::Hinted) && !trial.policy.contains(u"never");
    };
    if (!mayRepeat && trial.played.size() > 1
        && !std::all_of(trial.played.begin(), trial.played.end() - 1, wasTurnedAway))
        return u"a write was repeated"_s;
    return {};
}

} // namespace redial::test
