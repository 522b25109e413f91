#include "ui/models/run_controller.h"

#include "core/run/masking.h"
#include "ui/models/attempt_masking.h"

namespace redial::ui {

RunController::RunController(QObject *parent) : QObject(parent)
{
    m_frame.setInterval(std::chrono::milliseconds(25));
    connect(&m_frame, &QTimer::timeout, this, &RunController::advanced);
    // Ahead of any view.
    connect(this, &RunController::advanced, this, [this] { m_hidden.reset(); });
}

void RunController::follow(std::shared_ptr<Run> run, const Secrets &secrets)
{
    replace(std::move(run), nullptr, secrets);
}

void RunController::show(std::shared_ptr<const RunRecord> record, const Secrets &secrets)
{
    replace(nullptr, std::move(record), secrets);
}

void RunController::replace(std::shared_ptr<Run> run, std::shared_ptr<const RunRecord> record,
                            const Secrets &secrets)
{
    if (m_run)
        m_run->disconnect(this);
    m_run = std::move(run);
    m_record = std::move(record);
    m_secrets = secrets;
    m_hidden.reset();
    m_revealed = false;
    if (m_run) {
        connect(m_run.get(), &Run::finished, this, [this] {
            m_frame.stop();
            emit advanced();
        });
        // A run that has finished starts again if the user overrules its stop.
        connect(m_run.get(), &Run::attemptStarted, this, [this] {
            if (!m_frame.isActive())
                m_frame.start();
        });
    }
    isRunning() ? m_frame.start() : m_frame.stop();
    emit replaced();
    if (this->record())
        emit advanced();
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
    if (m_run)
        m_run->retryAnyway();
}

const RunRecord *RunController::record() const
{
    const RunRecord *record = m_run ? &m_run->record() : m_record.get();
    return record && !record->attempts().empty() ? record : nullptr;
}

void RunController::addSecrets(const Secrets &secrets)
{
    m_secrets.add(secrets);
    m_hidden.reset();
}

const Secrets &RunController::hidden() const
{
    if (m_hidden)
        return *m_hidden;
    m_hidden = m_revealed ? Secrets() : m_secrets;
    if (const RunRecord *shown = m_revealed ? nullptr : record())
        m_hidden->add(isRunning() ? secretsInAttempt(shown->attempts().back()) : secretsIn(*shown));
    return *m_hidden;
}

void RunController::setRevealed(bool revealed)
{
    if (std::exchange(m_revealed, revealed) == revealed)
        return;
    m_hidden.reset();
    emit revealChanged();
}

Duration RunController::elapsed() const
{
    if (m_run)
        return m_run->elapsed();
    return m_record ? m_record->totalTime() : Duration::zero();
}

} // namespace redial::ui
