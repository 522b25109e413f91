#pragma once

#include "core/audit/audit.h"

#include <QTimer>

namespace redial {

class FaultServer;

/// Keeps an audit of a lab up to date, a few times a second and off the caller's thread.
class Auditor : public QObject
{
    Q_OBJECT

public:
    /// The server must outlive it.
    explicit Auditor(FaultServer &server, QObject *parent = nullptr);

    const std::shared_ptr<const Audit> &audit() const { return m_audit; }
    /// Takes in all that has happened, before it returns.
    void catchUp();

signals:
    void updated();

private:
    void update();

    FaultServer &m_server;
    std::shared_ptr<const Audit> m_audit = std::make_shared<Audit>();
    /// What is being judged in the background.
    std::shared_ptr<const LabSnapshot> m_pending;
    bool m_isStale = false;
    QTimer m_pause;
};

} // namespace redial
