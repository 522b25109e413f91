#include "core/compare/live_trial.h"

#include "core/base/alarm.h"
#include "core/client/client.h"
#include "core/lab/fault_server.h"

namespace redial {
namespace {

LabRules rulesFor(const Trial &trial)
{
    LabRules rules{.port = 0, .playsOnce = true};
    const auto *outage = std::get_if<ServerOutage>(&trial.server);
    if (!outage)
        rules.routes.first().script = std::get<FaultScript>(trial.server);
    else if (outage->length > Duration::zero() && outage->failure == ServerOutage::Failure::Refused)
        rules.outage = {.length = outage->length};
    else if (outage->length > Duration::zero())
        rules.routes.first().script = *FaultScript::parse(u"503"_s, FaultScript::Use::Server);
    return rules;
}

} // namespace

struct LiveTrial::Rig {
    std::vector<std::unique_ptr<FaultServer>> labs;
    Alarm recovery;
    /// Last, so that its runs end before their labs.
    Client client;
};

LiveTrial::LiveTrial() : m_rig(std::make_unique<Rig>()) {}
LiveTrial::~LiveTrial() = default;

std::optional<QString> LiveTrial::start(const QList<Policy> &policies, const Trial &trial, Seed seed)
{
    if (const auto *script = std::get_if<FaultScript>(&trial.server); script && script->refuses())
        return u"A real server cannot refuse one request in a script; play an outage of refused connections"_s;
    while (std::ssize(m_rig->labs) < policies.size()) {
        if (const Result<QUrl> url =
                m_rig->labs.emplace_back(std::make_unique<FaultServer>())->start(rulesFor(trial));
            !url)
            return url.error().message;
    }
    m_start = Clock::now();
    if (const auto *outage = std::get_if<ServerOutage>(&trial.server)) {
        connect(&m_rig->recovery, &Alarm::rang, this, [this] {
            for (const std::unique_ptr<FaultServer> &lab : m_rig->labs)
                lab->play({});
        });
        m_rig->recovery.ringAfter(outage->length);
    }
    m_playouts.resize(policies.size());
    m_running = policies.size();
    for (qsizetype place = 0; place < policies.size(); ++place)
        send(place, policies[place], trial, seed + place);
    return std::nullopt;
}

void LiveTrial::cancel()
{
    for (Run *run : m_rig->client.findChildren<Run *>())
        run->cancel();
}

void LiveTrial::send(qsizetype place, const Policy &policy, const Trial &trial, Seed seed)
{
    const Request request{.method = trial.method,
                          .url = m_rig->labs[place]->listen()->resolved(QUrl(u"/"_s)),
                          .followRedirects = false};
    Run *run = m_rig->client.send(request, policy, {.seed = seed});
    const auto note = [this, place, run](const Attempt &attempt) {
        std::vector<PlayedAttempt> &attempts = m_playouts[place].attempts;
        if (attempt.number > EndlessHorizon)
            return run->cancel();
        attempts.resize(attempt.number);
        attempts.back() = {attempt.start, attempt.end, attempt.outcome, attempt.decision,
                           !attempt.reusedConnection};
    };
    connect(run, &Run::attemptStarted, this, note);
    connect(run, &Run::attemptFinished, this, note);
    connect(run, &Run::finished, this, [this, place](const RunRecord &record) {
        if (record.attemptCount() <= EndlessHorizon)
            m_playouts[place].stop = record.stop();
        m_playouts[place].effects = m_rig->labs[place]->takeSnapshot().totals.effects;
        if (--m_running == 0)
            emit finished();
    });
}

} // namespace redial
