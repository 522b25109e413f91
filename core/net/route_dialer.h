#pragma once

#include "core/net/proxy_handshake.h"
#include "core/net/route.h"

#include <QObject>

class QTcpSocket;

namespace redial {

/// Opens a socket that requests for an origin can be written to: to its server, to a proxy that forwards
/// them, or through a proxy's tunnel. Destroying it gives up.
class RouteDialer : public QObject
{
    Q_OBJECT

public:
    RouteDialer(Route route, QObject *parent);

    void start();

signals:
    void resolved();
    /// The receiver takes the socket by giving it another parent.
    void connected(QTcpSocket *socket);
    void failed(const redial::Failure &failure);

private:
    void dialProxy(const QString &serverHost);
    void shakeHands(QTcpSocket *socket, const QString &serverHost);
    void hearProxy(QTcpSocket *socket, ProxyHandshake &handshake);

    Route m_route;
};

} // namespace redial
