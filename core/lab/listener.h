#pragma once

#include "core/base/alarm.h"
#include "core/lab/director.h"

#include <QTcpServer>

namespace redial {

/// The lab's port, which an outage really closes.
class Listener : public QObject
{
    Q_OBJECT

public:
    static constexpr qint64 MostConnections = 10'000;

    explicit Listener(Director &director);

    /// Gives the port, which is a free one if 0 was asked for.
    Result<quint16> open(const QHostAddress &address, quint16 port);
    /// Its times count from now.
    void schedule(const Outage &outage);
    /// Once, whatever the schedule is.
    void goDownFor(Duration length);

signals:
    void received(const redial::ReceivedRequest &request, qint64 connection);
    void downChanged(bool isDown);
    void failed(const QString &message);

private:
    void accept();
    void beginOutage();
    void reopen();

    Director &m_director;
    QTcpServer m_server{this};
    QHostAddress m_address;
    quint16 m_port = 0;
    qint64 m_accepted = 0;
    qint64 m_room;

    Outage m_outage;
    Clock::time_point m_nextOutage;
    Alarm m_goDown{this};
    Alarm m_comeBack{this};
    bool m_hasComplained = false;
};

} // namespace redial
