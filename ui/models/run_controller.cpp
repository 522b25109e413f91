#include "ui/models/run_controller.h"

namespace redial::ui {

RunController::RunController(QObject *parent) : QObject(parent)
{
    m_frame.setInterval(std::chrono::milliseconds(25));
    connect(&m_frame, &QTimer::timeout, this, &RunController::advanced);
}

std::optional<DraftProblem> RunController::send(const Draft &draft)
{
    using Place = DraftProblem::Place;
    RequestSpec spec = draft.request;
    FaultScript script;
    if (usesBuiltInServer(spec.url)) {
        const Result<FaultScript> parsed = FaultScript::parse(draft.script, FaultScript::Use::Server);
        if (!parsed)
            return DraftProblem{Place::Script, parsed.error()};
        const Result<QUrl> server = m_server.listen();
        if (!server)
            return DraftProblem{Place::Request, server.error()};
        script = *parsed;
        spec.url = server->toString() + spec.url.trimmed().mid(BuiltInServer.size());
    }
    const Result<Request, RequestProblem> request = prepareRequest(spec);
    if (!request)
        return DraftProblem{Place::Request, request.error().diagnostic, request.error().part};
    const Result<Policy> policy = parsePolicy(draft.policy);
    if (!policy)
        return DraftProblem{Place::Policy, policy.error()};

    m_run.reset();
    m_server.play(script);

    m_run.reset(m_client.send(*request, *policy));
    connect(m_run.get(), &Run::finished, this, [this] {
        m_frame.stop();
        emit advanced();
    });
    m_frame.start();
    emit replaced();
    return std::nullopt;
}

void RunController::cancel()
{
    if (m_run)
        m_run->cancel();
}

void RunController::retryNow()
{
    if (m_run)
        m_run->retryNow();
}

void RunController::retryAnyway()
{
    connect(m_run.get(), &Run::attemptStarted, &m_frame, qOverload<>(&QTimer::start),
            Qt::SingleShotConnection);
    m_run->retryAnyway();
}

void RunController::clearFinished()
{
    if (isRunning())
        return;
    m_run.reset();
    emit replaced();
}

void RunController::warmUp(const QString &url)
{
    if (url.startsWith(u"https://", Qt::CaseInsensitive))
        m_client.warmUp(QUrl(u"https://"_s));
}

const RunRecord *RunController::record() const
{
    return m_run && !m_run->record().attempts().empty() ? &m_run->record() : nullptr;
}

} // namespace redial::ui
