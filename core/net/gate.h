#pragma once

// When a connection is lost, QNetworkAccessManager sends the request again on a new one, POSTs included,
// and no setting stops it. So the manager reaches its server only through this gate: a CONNECT proxy on
// loopback that opens one connection and never a second. The bytes pass unchanged, and TLS stays end to end.

#include "core/base/duration.h"
#include "core/base/ownership.h"
#include "core/http/failure.h"
#include "core/net/route.h"
#include "core/net/tunnel.h"

#include <QNetworkProxy>
#include <QTcpServer>

namespace redial {

/// The steps of opening a connection for one request. All are empty if it reused one.
struct DialTimes {
    std::optional<Clock::time_point> started;
    std::optional<Clock::time_point> resolved;
    std::optional<Clock::time_point> connected;
};

class Gate : public QObject
{
    Q_OBJECT

public:
    /// It connects by this route alone, whatever a client asks for.
    Gate(Route route, QObject *parent);

    /// The proxy for the manager, with a secret that keeps other local programs out.
    Result<QNetworkProxy, Failure> listen();

    /// Whether the last request's connection can carry another.
    bool isReusable();
    void beginRequest(qint64 uploadSize);
    /// An HTTP/1 server that speaks between requests is about to close, often with a 408.
    void expectSilence() { m_silentAfter = traffic().fromServer; }
    void setDownloadPaused(bool paused);
    /// Nothing passes after this.
    void shut();

    /// Whether the request met a kept connection, and none of it has been forwarded.
    bool isRequestStillHere() const;
    bool hasConnected() const { return m_tunnel != nullptr; }
    const DialTimes &dialTimes() const { return m_dialTimes; }
    Traffic traffic() const { return m_tunnel ? m_tunnel->traffic() : Traffic(); }
    QString peer() const { return m_tunnel ? m_tunnel->peer() : QString(); }

signals:
    void moved();
    void dialFailed(const redial::Failure &failure);
    void resendRefused();
    void connectionEnded();

private:
    void greet(QTcpSocket *client);
    void admit(QTcpSocket *client);

    void openTunnel(QTcpSocket *client, QTcpSocket *server);

    Route m_route;
    QByteArray m_secret;
    QTcpServer m_listener{this};
    LaterPtr<QObject> m_dialer;
    Tunnel *m_tunnel = nullptr;
    DialTimes m_dialTimes;
    qint64 m_uploadSize = 0;

    std::optional<qint64> m_silentAfter;
};

} // namespace redial
