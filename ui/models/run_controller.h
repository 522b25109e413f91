#pragma once

#include "core/client/client.h"
#include "core/lab/fault_server.h"
#include "ui/models/draft.h"

#include <QTimer>

namespace redial::ui {

struct DraftProblem {
    enum class Place { Request, Policy, Script };

    Place place;
    Diagnostic diagnostic;
    RequestPart part = RequestPart::Url;
};

/// Sends a draft and follows its run. However fast attempts come, views hear of them once a frame.
class RunController : public QObject
{
    Q_OBJECT

public:
    explicit RunController(QObject *parent = nullptr);

    /// With a problem, nothing is sent and the last run stays.
    [[nodiscard]] std::optional<DraftProblem> send(const Draft &draft);
    void cancel();
    void retryNow();
    void retryAnyway();
    /// Forgets the run, unless it is still going.
    void clearFinished();
    void warmUp(const QString &url);

    /// Null before the first attempt has started.
    const RunRecord *record() const;
    bool isRunning() const { return m_run && !m_run->isFinished(); }
    Duration elapsed() const { return m_run ? m_run->elapsed() : Duration::zero(); }

signals:
    /// There is a new run, or none.
    void replaced();
    void advanced();

private:
    Client m_client;
    FaultServer m_server;
    std::unique_ptr<Run> m_run;

    QTimer m_frame;
};

} // namespace redial::ui
