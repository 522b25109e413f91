#include "core/audit/auditor.h"

#include "core/base/off_thread.h"
#include "core/lab/fault_server.h"

namespace redial {

Auditor::Auditor(FaultServer &server, QObject *parent) : QObject(parent), m_server(server)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Auditor::update);
    connect(&server, &FaultServer::logChanged, this, [this] {
        m_isStale = true;
        update();
    });
}

void Auditor::catchUp()
{
    // A snapshot is the only one to hold the calls that it retires.
    if (const std::shared_ptr<const LabSnapshot> pending = std::exchange(m_pending, nullptr))
        m_audit = std::make_shared<Audit>(*pending, *m_audit);
    m_audit = std::make_shared<Audit>(m_server.takeSnapshot(), *m_audit);
    emit updated();
}

void Auditor::update()
{
    if (m_pending || m_pause.isActive() || !std::exchange(m_isStale, false))
        return;
    const Clock::time_point start = Clock::now();
    m_pending = std::make_shared<LabSnapshot>(m_server.takeSnapshot());
    runOffThread(
        this,
        [snapshot = m_pending, before = m_audit] {
            return std::make_shared<const Audit>(*snapshot, *before);
        },
        [this, start, snapshot = m_pending](const std::shared_ptr<const Audit> &audit) {
            if (snapshot != m_pending)
                return;
            m_pending.reset();
            m_audit = audit;
            // Under load, it leaves the processor to the lab and its clients.
            const auto took = std::chrono::ceil<std::chrono::milliseconds>(since(start));
            m_pause.start(std::clamp<std::chrono::milliseconds>(20 * took, std::chrono::milliseconds(40),
                                                                std::chrono::seconds(1)));
            emit updated();
        });
}

} // namespace redial
