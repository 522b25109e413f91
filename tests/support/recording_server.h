#pragma once

#include "core/lab/fault_server.h"

namespace redial::test {

/// The built-in server, listening, with a record of all that it received.
class RecordingServer
{
public:
    struct Arrival {
        ReceivedRequest request;
        qint64 connection = 0;
        Clock::time_point time;
    };

    explicit RecordingServer(const QString &script = QStringLiteral("200"));

    void play(const QString &script);

    QString url(const QString &target = QStringLiteral("/")) const { return m_url.toString() + target; }
    quint16 port() const { return static_cast<quint16>(m_url.port()); }

    QList<Arrival> arrivals() const;
    qsizetype count() const { return arrivals().size(); }
    /// Counted from 0. Empty if it never came.
    ReceivedRequest request(qsizetype index) const { return arrivals().value(index).request; }
    /// "POST /a, GET /b"
    QByteArray requestLines() const;
    /// The time from the arrival of the request before this one.
    Duration gapBefore(qsizetype index) const;

private:
    mutable QMutex m_mutex;
    QList<Arrival> m_arrivals;
    QUrl m_url;
    /// Last, so that its thread ends before the record does.
    FaultServer m_server;
};

} // namespace redial::test
