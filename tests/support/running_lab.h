#pragma once

#include "core/audit/auditor.h"
#include "core/lab/fault_server.h"

namespace redial::test {

/// A lab on a free port, with the set-up that a text gives.
class RunningLab
{
public:
    explicit RunningLab(const QString &setup);

    FaultServer &server() { return m_server; }
    quint16 port() const { return static_cast<quint16>(m_url.port()); }
    QString url(const QString &target = QStringLiteral("/")) const { return m_url.toString() + target; }

    /// Over a connection of its own. Empty if it is lost.
    QByteArray ask(const QByteArray &start, const QByteArray &headers = {},
                   const QByteArray &body = {}) const;
    /// The same, several times: "503,lost,200".
    QByteArray statuses(int count, const QByteArray &start, const QByteArray &headers = {},
                        const QByteArray &body = {}) const;

    /// Of all that has happened by now.
    const Audit &audit();
    /// "503,200 | reset"
    QString calls();
    /// "no-backoff,unbounded"
    QString rules();

private:
    FaultServer m_server;
    Auditor m_auditor{m_server};
    QUrl m_url;
};

} // namespace redial::test
