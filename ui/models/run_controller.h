#pragma once

#include "core/base/secrets.h"
#include "core/client/run.h"

#include <QTimer>

namespace redial::ui {

/// The run that a page's views show: one that is followed as it goes, or a record of one that is over.
/// However fast attempts come, views hear of them once a frame.
class RunController : public QObject
{
    Q_OBJECT

public:
    explicit RunController(QObject *parent = nullptr);

    /// Null shows no run.
    void follow(std::shared_ptr<Run> run, const Secrets &secrets = {});
    void show(std::shared_ptr<const RunRecord> record, const Secrets &secrets = {});

    void cancel();
    void retryNow();
    void retryAnyway();

    /// Null before the first attempt has started.
    const RunRecord *record() const;
    /// What views mask until the user reveals it.
    const Secrets &secrets() const { return m_secrets; }
    void addSecrets(const Secrets &secrets);
    /// Those and the run's own credentials, or none once they are revealed. While the run goes on, the
    /// credentials are only those of its latest attempt.
    const Secrets &hidden() const;
    bool isRevealed() const { return m_revealed; }
    /// Lasts until the run is replaced.
    void setRevealed(bool revealed);
    /// Whether there is a run to steer, and not only a record.
    bool isLive() const { return m_run != nullptr; }
    bool isRunning() const { return m_run && !m_run->isFinished(); }
    Duration elapsed() const;

signals:
    /// There is a new run, or none.
    void replaced();
    void advanced();
    void revealChanged();

private:
    void replace(std::shared_ptr<Run> run, std::shared_ptr<const RunRecord> record, const Secrets &secrets);

    std::shared_ptr<Run> m_run;
    std::shared_ptr<const RunRecord> m_record;
    Secrets m_secrets;
    /// Found when it is first asked for after the run has advanced.
    mutable std::optional<Secrets> m_hidden;
    bool m_revealed = false;
    QTimer m_frame;
};

} // namespace redial::ui
