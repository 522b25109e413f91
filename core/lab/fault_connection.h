#pragma once

#include "core/base/alarm.h"
#include "core/lab/scripted_response.h"

#include <functional>

class QTcpSocket;

namespace redial {

/// Plays fault steps on one client's connection, one request at a time. It deletes itself when that ends.
class FaultConnection : public QObject
{
    Q_OBJECT

public:
    struct Turn {
        FaultStep step;
        qint64 number = 0;
    };
    using Director = std::function<Turn(const ReceivedRequest &)>;

    /// Takes the socket.
    FaultConnection(QTcpSocket *socket, Director director, QObject *parent);

private:
    void serve();
    void act();
    void trickle();
    void endResponse();

    QTcpSocket *m_socket;
    Director m_director;
    RequestReader m_reader;
    /// Set while a request is being answered.
    std::optional<FaultAction> m_action;
    ScriptedResponse m_response;
    Alarm m_delay{this};
    Alarm m_nextDrop{this};
    Clock::time_point m_trickleStart;
    qsizetype m_trickled = 0;
};

} // namespace redial
