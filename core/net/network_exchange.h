#pragma once

#include "core/http/transport.h"
#include "core/net/body_receiver.h"
#include "core/net/connection_pool.h"
#include "core/net/diagnosis.h"

namespace redial {

class UploadDevice;

/// One hop on a pooled connection.
class NetworkExchange : public Exchange
{
    Q_OBJECT

public:
    NetworkExchange(const Request &request, ConnectionPool &pool, QObject *parent);
    ~NetworkExchange() override;
    Q_DISABLE_COPY_MOVE(NetworkExchange)

    const Hop &hop() const override { return m_hop; }
    void start() override;
    void abort(const Failure &failure) override;

private:
    void send(Connection *connection);
    void watchGate(Gate &gate);
    void watchReply();
    void endWithoutResponse();
    /// For a kept connection that ended before the request went out on it.
    void moveToNewConnection();
    void trafficMoved();
    void readHead();
    void readBody();
    Diagnosis diagnosis() const;
    bool mayKeepConnection() const;
    void recordConnection();
    void finish(const std::optional<Failure> &failure);
    void stopWatching();
    void release(bool reusable);

    ConnectionPool &m_pool;
    Connection *m_connection = nullptr;
    QNetworkReply *m_reply = nullptr;
    UploadDevice *m_upload = nullptr;
    std::optional<BodyReceiver> m_receiver;
    QTimer m_resumeDecoding{this};

    Hop m_hop;
    Route m_route;
    /// Why there is no route.
    std::optional<Failure> m_routeFault;
    Clock::time_point m_started;
    std::optional<Clock::time_point> m_dispatched;
    std::optional<Clock::time_point> m_encrypted;
    std::optional<Clock::time_point> m_headArrived;
    bool m_finished = false;
};

} // namespace redial
