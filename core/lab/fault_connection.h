#pragma once

#include "core/base/alarm.h"
#include "core/base/ownership.h"
#include "core/lab/director.h"

class QTcpSocket;

namespace redial {

class UpstreamRelay;

/// Acts out the director's turns on one client's connection, one request at a time. It deletes itself when
/// the connection ends.
class FaultConnection : public QObject
{
    Q_OBJECT

public:
    /// For a request's headers to be whole, and for each next piece of its body.
    static constexpr Duration Patience = std::chrono::seconds(10);

    /// Takes the socket.
    FaultConnection(QTcpSocket *socket, Director &director, QObject *parent);
    ~FaultConnection() override;
    Q_DISABLE_COPY_MOVE(FaultConnection)

    /// Ends it at once, with a reset.
    void cut();

signals:
    void received(const redial::ReceivedRequest &request);

private:
    enum class Phase { Reading, Delaying, Hanging, Forwarding, Sending, Rejecting, Over };

    /// Does all that can be done now.
    void advance();
    bool read();
    void awaitRest();
    void reject(const RequestReader::Rejection &rejection);
    void ring();

    void act();
    void forward();
    bool awaitUpstream();
    void startAnswer(Answer answer);
    bool sendBody();
    /// How much more of the body may go now.
    qint64 allowance() const;
    void endTurn(FailureKind failure);
    void endConnection();

    QTcpSocket *m_socket;
    Director &m_director;
    RequestReader m_reader;
    Arrival m_arrival;
    Phase m_phase = Phase::Reading;
    bool m_isAdvancing = false;
    /// The one thing that the phase waits for: the rest of a request, a delay's end or the next drop.
    Alarm m_alarm{this};

    ReceivedRequest m_request;
    /// Set until the log has been told how it ended.
    std::optional<Turn> m_turn;
    Ending m_ending;
    LaterPtr<UpstreamRelay> m_relay;

    /// The answer that is going out.
    struct Sending {
        QByteArray head;
        /// Unless it comes from the relay.
        QByteArray body;
        bool isRelayed = false;
        bool isChunked = false;
        bool keepAlive = true;
        qint64 size = 0;
        qint64 sent = 0;
        Clock::time_point start;
    } m_sending;
};

} // namespace redial
